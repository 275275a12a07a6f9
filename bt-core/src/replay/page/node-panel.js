// The panel of the whole run: the selected node's place, counts and history, or else the guards that flip most.

import { byId, counted, element, fill, markedItem } from "./dom.js";
import { IDLE, STATES } from "./recording.js";
import { clamp, countUpTo, neighbour } from "./sorted.js";
import { biography, restlessGuards } from "./statistics.js";

const MOST_GUARDS = 8;
const TURNS_SHOWN = 7;

export class NodePanel {
  /** @type {{id: number, version: number, life: import("./statistics.js").Biography} | null} */
  known = null;
  guardsVersion = 0;

  /**
   * @param {import("./recording.js").Recording} recording
   * @param {import("./names.js").Names} names
   * @param {import("./timeline.js").Timeline} timeline
   */
  constructor(recording, names, timeline) {
    this.recording = recording;
    this.names = names;
    this.timeline = timeline;
  }

  /** @param {number | null} id */
  show(id) {
    document.body.classList.toggle("has-selection", id !== null);
    if (id === null) {
      this.showGuards();
      return;
    }
    const { recording, names, timeline } = this;
    const { source, file, line } = recording.nodes[id];
    const state = STATES[recording.stateAt(id, timeline.tick)];
    const path = names.way(id).flatMap((step) => [names.button(step), " › "]);
    fill("selected", [
      element("ul", "", markedItem(state, element("strong", "", names.steps[id]), ` · ${state.name}`)),
      element("p", "path quiet", ...path, names.steps[id]),
      element("p", "", element("code", "", source)),
      element("p", "quiet", `${file}:${line}`),
    ]);
    const { turns, counts } = this.lifeOf(id);
    fill(
      "counts",
      counts.flatMap(({ times, ticks }, state) =>
        state === IDLE || times === 0 ? [] : [this.count(id, state, times, ticks)],
      ),
    );
    const latest = countUpTo(turns.ticks, timeline.tick) - 1;
    const first = clamp(latest - (TURNS_SHOWN >> 1), 0, Math.max(turns.ticks.length - TURNS_SHOWN, 0));
    const items = turns.ticks.slice(first, first + TURNS_SHOWN).map((tick, index) => {
      const state = STATES[turns.values[first + index]];
      const text = `${timeline.times.brief(tick)} · tick ${tick.toLocaleString("en")}`;
      const item = markedItem(
        state,
        this.jumpButton(state.name, () => tick),
        element("span", "quiet", ` ${text}`),
      );
      item.classList.toggle("current", first + index === latest);
      return item;
    });
    fill("history", items.length > 0 ? items : [element("li", "quiet", "It was never reached.")]);
  }

  /**
   * @param {number} id
   * @returns {import("./statistics.js").Biography}
   */
  lifeOf(id) {
    const { version } = this.recording;
    if (this.known?.id !== id || this.known.version !== version) {
      this.known = { id, version, life: biography(this.recording, id) };
      this.timeline.lanes.node = { id, turns: this.known.life.turns.ticks };
      this.timeline.lanes.draw();
    }
    return this.known.life;
  }

  /**
   * @param {number} id
   * @param {number} state
   * @param {number} times
   * @param {number} ticks
   * @returns {HTMLElement}
   */
  count(id, state, times, ticks) {
    const { name } = STATES[state];
    /** @type {(text: string, label: string, direction: 1 | -1) => HTMLElement} */
    const seeker = (text, label, direction) => {
      const button = this.jumpButton(text, () => {
        const { turns } = this.lifeOf(id);
        const ticks = turns.ticks.filter((_, index) => turns.values[index] === state);
        return neighbour(ticks, this.timeline.tick, direction);
      });
      [button.className, button.ariaLabel, button.dataset.node] = ["seeker", `${label} ${name}`, String(id)];
      return button;
    };
    const item = markedItem(
      STATES[state],
      `${name} ${counted(times, "time")}`,
      element("span", "quiet", ` · ${counted(ticks, "tick")}`),
    );
    item.append(seeker("‹", "Previous", -1), seeker("›", "Next", 1));
    return item;
  }

  /**
   * @param {string} text
   * @param {() => number | undefined} tick
   * @returns {HTMLElement}
   */
  jumpButton(text, tick) {
    const button = element("button", "link", text);
    button.addEventListener("click", () => this.timeline.jump(tick()));
    return button;
  }

  showGuards() {
    if (this.known) {
      [this.known, this.timeline.lanes.node] = [null, null];
      this.timeline.lanes.draw();
    }
    if (this.guardsVersion === this.recording.version) return;
    this.guardsVersion = this.recording.version;
    const guards = restlessGuards(this.recording).slice(0, MOST_GUARDS);
    const item = (/** @type {import("./statistics.js").Guard} */ { id, flips, halts }) =>
      element(
        "li",
        "",
        this.names.link(id),
        element("span", "quiet tally", `${counted(flips, "flip")} · ${counted(halts, "halt")}`),
      );
    fill(
      "guards",
      guards.length > 0 ? guards.map(item) : [element("li", "quiet", "No condition has changed its answer.")],
    );
  }

  scrollToTop() {
    byId("node-pane", HTMLElement).scrollTop = 0;
  }
}
