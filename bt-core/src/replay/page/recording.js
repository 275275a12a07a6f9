// The recorded changes, and every node's state at any tick.

import { countUpTo, Series } from "./sorted.js";

/**
 * @typedef {object} NodeData
 * @property {number | null} parent
 * @property {string} kind The keyword, or an imported node's ID.
 * @property {boolean} isQuestion
 * @property {string | null} label
 * @property {string} source
 * @property {string | null} arm
 * @property {string} file
 * @property {number} line
 *
 * @typedef {[halted: number, by: number | null]} Halt
 * @typedef {[failed: number, cause: number]} Failure
 * @typedef {[tick: number, changes: number[], halts: Halt[], failures: Failure[], note: string]} Frame
 * @typedef {[tick: number, times: number]} Repeat A frame's halts, failures and note hold for more ticks.
 * @typedef {[first: number, last: number, reason: string]} Gap
 * @typedef {[name: string, text: string][]} Values
 *
 * @typedef {object} Header
 * @property {string} title
 * @property {string | null} liveRun
 * @property {string[]} warnings
 * @property {number} firstTick
 * @property {boolean} hasDropped
 * @property {number} ticks
 * @property {Repeat[]} repeats
 * @property {Gap[]} gaps
 * @property {number[]} walls For each frame, the microseconds since the one before, or since 1970.
 * @property {number[]} times The same by the tree's clock.
 * @property {NodeData[]} [nodes] These three are left out of news that only add to a recording.
 * @property {number[]} [initial]
 * @property {Values} [initialValues]
 *
 * @typedef {[Header, Frame[], [tick: number, Values][]]} RecordingData
 * @typedef {{wall: number, time: number}} Moment
 * @typedef {"change" | "halt" | "failure"} Landmark
 */

/** In the order of the codes in `entry.rs`. Each has a mark, so colour is not the only cue. */
export const STATES = [
  { name: "idle", mark: "·" },
  { name: "running", mark: "▶\uFE0E" },
  { name: "success", mark: "✓" },
  { name: "failure", mark: "✕" },
  { name: "halted", mark: "■" },
  { name: "skipped", mark: "»" },
];
export const [IDLE, RUNNING, SUCCESS, FAILURE, HALTED, SKIPPED] = STATES.keys();

const STATE_BITS = 3;

export class Recording {
  first = 0;
  last = 0;
  /** Grows whenever the recording does. */
  version = 0;
  /** @type {Series<Frame>} */
  frames = new Series();
  /** @type {Series<Moment>} */
  moments = new Series();
  /** @type {Map<number, number>} */
  repeats = new Map();
  /** @type {Record<Landmark, number[]>} */
  landmarks = { change: [], halt: [], failure: [] };
  /** @type {Map<string, Series<string>>} */
  values = new Map();

  /** @param {RecordingData} data */
  constructor(data) {
    /** @type {Header} */
    this.header = data[0];
    this.nodes = this.header.nodes ?? [];
    /** @type {Series<number>[]} */
    this.histories = this.nodes.map(() => new Series());
    this.hasDropped = false;
    this.add(data);
  }

  /**
   * The frames replace those from the same tick on.
   * @param {RecordingData} data
   */
  add([header, frames, values]) {
    this.cutFrom(header.initial ? -1 : (frames[0]?.[0] ?? Infinity));
    if (header.initial) {
      [this.first, this.hasDropped] = [header.firstTick, header.hasDropped];
      for (const [id, state] of header.initial.entries()) this.histories[id].set(this.first, state);
      this.addValues(this.first, header.initialValues ?? []);
    }
    let [wall, time] = [0, 0];
    for (const [index, frame] of frames.entries()) {
      [wall, time] = [wall + header.walls[index], time + header.times[index]];
      this.addFrame(frame, { wall, time });
    }
    for (const [tick, ofTick] of values) this.addValues(tick, ofTick);
    for (const [tick, times] of header.repeats) this.repeats.set(tick, times);
    this.header = header;
    this.last = Math.max(header.ticks - 1, this.first);
    this.version += 1;
  }

  /** @param {number} tick */
  cutFrom(tick) {
    for (const [cut] of this.frames.values.slice(countUpTo(this.frames.ticks, tick - 1))) this.repeats.delete(cut);
    for (const series of [this.frames, this.moments, ...this.histories, ...this.values.values()]) series.cutFrom(tick);
    for (const ticks of Object.values(this.landmarks)) ticks.length = countUpTo(ticks, tick - 1);
  }

  /**
   * @param {Frame} frame
   * @param {Moment} moment
   */
  addFrame(frame, moment) {
    const [tick, changes, halts, failures] = frame;
    this.frames.set(tick, frame);
    this.moments.set(tick, moment);
    for (const change of changes) this.histories[change >>> STATE_BITS].set(tick, change % (1 << STATE_BITS));
    if (changes.length > 0) this.landmarks.change.push(tick);
    if (halts.length > 0) this.landmarks.halt.push(tick);
    if (failures.length > 0) this.landmarks.failure.push(tick);
  }

  /**
   * @param {number} tick
   * @param {Values} values
   */
  addValues(tick, values) {
    for (const [name, text] of values) {
      const series = this.values.get(name) ?? new Series();
      series.set(tick, text);
      this.values.set(name, series);
    }
  }

  /**
   * @param {number} id
   * @param {number} tick
   * @returns {number}
   */
  stateAt(id, tick) {
    return this.histories[id].at(tick) ?? IDLE;
  }

  /**
   * @param {number} tick
   * @returns {Uint8Array}
   */
  statesAt(tick) {
    return Uint8Array.from(this.nodes, (_, id) => this.stateAt(id, tick));
  }

  /**
   * @param {number} tick
   * @returns {{halts: Halt[], failures: Failure[], note: string}}
   */
  eventsAt(tick) {
    const frame = this.frames.at(tick);
    if (!frame || tick > this.lastRepeatOf(frame[0])) return { halts: [], failures: [], note: "" };
    const [, , halts, failures, note] = frame;
    return { halts, failures, note };
  }

  /**
   * @param {number} tick
   * @returns {Gap | undefined}
   */
  gapAt(tick) {
    return this.header.gaps.find(([first, last]) => first <= tick && tick <= last);
  }

  /**
   * The last of the ticks that are just like the frame at `tick`.
   * @param {number} tick
   * @returns {number}
   */
  lastRepeatOf(tick) {
    return tick + (this.repeats.get(tick) ?? 0);
  }

  /**
   * The nodes in a state that have no child in that state.
   * @param {Uint8Array} states
   * @param {number} state
   * @returns {number[]}
   */
  tips(states, state) {
    const all = [...states.keys()].filter((id) => states[id] === state);
    const parents = new Set(all.map((id) => this.nodes[id].parent));
    return all.filter((id) => !parents.has(id));
  }

  /**
   * Nearest first.
   * @param {number} id
   * @returns {number[]}
   */
  ancestors(id) {
    const found = [];
    for (let parent = this.nodes[id].parent; parent !== null; parent = this.nodes[parent].parent) found.push(parent);
    return found;
  }
}
