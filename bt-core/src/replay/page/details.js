// The side panel: what happened in this tick, its note, and the selected node.

import { byId, element } from "./dom.js";
import { FAILURE, HALTED, RUNNING, STATES, SUCCESS } from "./recording.js";

const MOST_HAPPENINGS = 12;

/**
 * A list item that starts with a state's mark.
 * @param {number} state
 * @param {...(Node | string)} content
 * @returns {HTMLElement}
 */
export function markedItem(state, ...content) {
  const item = element("li", "", element("span", "mark", STATES[state].mark), " ", ...content);
  item.dataset.state = STATES[state].name;
  return item;
}

export class Details {
  /**
   * @param {import("./recording.js").Recording} recording
   * @param {(id: number) => void} onSelect
   */
  constructor(recording, onSelect) {
    this.recording = recording;
    this.onSelect = onSelect;
  }

  /**
   * @param {number} id
   * @returns {HTMLElement}
   */
  link(id) {
    const { label, source, kind } = this.recording.nodes[id];
    const link = element("button", "link", label ?? (source.length > 48 ? `${kind}(…)` : source));
    link.addEventListener("click", () => this.onSelect(id));
    return link;
  }

  /**
   * @param {number} tick
   * @param {Uint8Array} states
   */
  showTick(tick, states) {
    const { halts, failures, note } = this.recording.eventsAt(tick);
    const items = [
      ...halts.map(([id, by]) =>
        markedItem(HALTED, this.link(id), " halted by ", by === null ? "the caller" : this.link(by)),
      ),
      ...failures.map(([id, cause]) =>
        markedItem(FAILURE, this.link(id), " failed", ...(cause === id ? [] : [" because of ", this.link(cause)])),
      ),
      ...this.recording.runningTips(states).map((id) => markedItem(RUNNING, this.link(id), " is running")),
    ];
    if (states[0] === SUCCESS) items.push(markedItem(SUCCESS, "The tree succeeded"));
    if (states[0] === FAILURE) items.push(markedItem(FAILURE, "The tree failed"));
    const more = items.splice(MOST_HAPPENINGS).length;
    if (more > 0) items.push(element("li", "quiet", `and ${more} more`));
    byId("happenings", HTMLElement).replaceChildren(...items);
    byId("note", HTMLElement).replaceChildren(note || element("span", "quiet", "None for this tick."));
  }

  /**
   * @param {number | null} id
   * @param {Uint8Array} states
   */
  showNode(id, states) {
    const panel = byId("selected", HTMLElement);
    if (id === null) {
      panel.replaceChildren(element("p", "quiet", "Click a node to see its source."));
      return;
    }
    const { label, kind, source, file, line } = this.recording.nodes[id];
    panel.replaceChildren(
      element("p", "", element("strong", "", label ?? kind), ` · ${STATES[states[id]].name}`),
      element("p", "", element("code", "", source)),
      element("p", "quiet", `${file}:${line}`),
    );
  }
}
