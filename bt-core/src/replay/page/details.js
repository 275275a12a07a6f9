// The panel of this tick: what happened, the values, and the note.

import { counted, element, fill, markedItem } from "./dom.js";
import { FAILURE, HALTED, IDLE, RUNNING, STATES, SUCCESS } from "./recording.js";

const MOST_HAPPENINGS = 12;

export class Details {
  showsAll = false;

  /**
   * @param {import("./recording.js").Recording} recording
   * @param {import("./names.js").Names} names
   */
  constructor(recording, names) {
    this.recording = recording;
    this.names = names;
  }

  /**
   * @param {number} tick
   * @param {Uint8Array} states
   */
  show(tick, states) {
    const { recording, names } = this;
    const { halts, failures, note } = recording.eventsAt(tick);
    const gap = recording.gapAt(tick);
    /** @type {[state: number, content: () => (Node | string)[]][]} */
    const all = [];
    for (const halt of halts) all.push([HALTED, () => this.halt(halt, tick, states)]);
    for (const [id, cause] of failures) {
      all.push([
        FAILURE,
        () => [names.link(id), " failed", ...(cause === id ? [] : [" because of ", names.link(cause)])],
      ]);
    }
    for (const id of recording.tips(states, RUNNING)) all.push([RUNNING, () => [names.link(id), " is running"]]);
    if (states[0] === SUCCESS) all.push([SUCCESS, () => ["The tree succeeded"]]);
    if (states[0] === FAILURE) all.push([FAILURE, () => ["The tree failed"]]);
    if (gap) all.push([IDLE, () => [`Nothing is known of ${counted(gap[1] - gap[0] + 1, "tick")} here. ${gap[2]}`]]);

    const shown = this.showsAll ? all : all.slice(0, MOST_HAPPENINGS);
    const items = shown.map(([state, content]) => markedItem(STATES[state], ...content()));
    if (all.length > MOST_HAPPENINGS) {
      const more = element(
        "button",
        "link quiet",
        this.showsAll ? "show fewer" : `and ${all.length - shown.length} more`,
      );
      more.id = "more";
      items.push(element("li", "", more));
    }
    fill("happenings", items);
    fill("note", note ? [note] : []);
    const values = [...recording.values].flatMap(([name, series]) => {
      const text = gap ? undefined : series.at(tick);
      return text === undefined
        ? []
        : [element("dt", "", name), element("dd", text.includes("\n") ? "block" : "", text)];
    });
    fill("values", values);
  }

  /**
   * Names the actions that stopped, the branch that they were in, and what the culprit did.
   * @param {import("./recording.js").Halt} halt
   * @param {number} tick
   * @param {Uint8Array} states
   * @returns {(Node | string)[]}
   */
  halt([top, by], tick, states) {
    const { recording, names } = this;
    const actions = recording.tips(states, HALTED).filter((id) => recording.ancestors(id).includes(top));
    const list = actions.flatMap((id, index) => [index > 0 ? ", " : "", names.link(id)]);
    const subject = list.length > 0 ? [...list, ", in ", names.button(top), ","] : [names.link(top)];
    const verb = actions.length > 1 ? " were halted" : " was halted";
    if (by === null) return [...subject, `${verb} by the caller`];
    if (by === recording.nodes[top].parent) return [...subject, `${verb} by `, names.link(by)];
    const state = states[by];
    const answer = `${recording.stateAt(by, tick - 1) === state ? "is" : "turned"} ${state === SUCCESS}`;
    const deed = { [SUCCESS]: "succeeded", [FAILURE]: "failed", [RUNNING]: "is running" }[state] ?? "answered";
    return [...subject, `${verb}, as `, names.link(by), ` ${recording.nodes[by].isQuestion ? answer : deed}`];
  }
}
