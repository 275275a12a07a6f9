// The recorded changes, and every node's state at any tick.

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
 *
 * @typedef {object} Header
 * @property {string} title
 * @property {NodeData[]} nodes
 * @property {number} firstTick
 * @property {number} ticks
 * @property {number[]} initial
 * @property {Repeat[]} repeats
 *
 * @typedef {[Header, Frame[]]} RecordingData
 * @typedef {"change" | "halt" | "failure"} Landmark
 */

/** In the order of the codes in `history.rs`. Each has a mark, so colour is not the only cue. */
export const STATES = [
  { name: "idle", mark: "·" },
  { name: "running", mark: "▶\uFE0E" },
  { name: "success", mark: "✓" },
  { name: "failure", mark: "✕" },
  { name: "halted", mark: "■" },
  { name: "skipped", mark: "»" },
];
export const [IDLE, RUNNING, SUCCESS, FAILURE, HALTED] = STATES.keys();

const STATE_BITS = 3;
const FRAMES_PER_CHECKPOINT = 256;

/**
 * How many of the sorted `ticks` are at or before `tick`.
 * @param {number[]} ticks
 * @param {number} tick
 * @returns {number}
 */
function countUpTo(ticks, tick) {
  let [low, high] = [0, ticks.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (ticks[middle] <= tick) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * @param {Frame[]} frames
 * @param {Uint8Array} states
 * @returns {Uint8Array}
 */
function statesAfter(frames, states) {
  const after = states.slice();
  for (const [, changes] of frames) {
    for (const change of changes) after[change >>> STATE_BITS] = change % (1 << STATE_BITS);
  }
  return after;
}

export class Recording {
  /** @param {RecordingData} data */
  constructor([header, frames]) {
    this.title = header.title;
    this.nodes = header.nodes;
    this.ticks = header.ticks;
    this.first = header.firstTick;
    this.last = Math.max(header.ticks - 1, this.first);
    this.frames = frames;
    this.repeats = new Map(header.repeats);
    this.frameTicks = frames.map(([tick]) => tick);

    /** @type {(part: 1 | 2 | 3) => number[]} */
    const ticksWith = (part) => frames.filter((frame) => frame[part].length > 0).map(([tick]) => tick);
    /** @type {Record<Landmark, number[]>} */
    this.landmarks = { change: ticksWith(1), halt: ticksWith(2), failure: ticksWith(3) };

    /** @type {Uint8Array[]} */
    this.checkpoints = [Uint8Array.from(header.initial)];
    for (let start = 0; start < frames.length; start += FRAMES_PER_CHECKPOINT) {
      const previous = this.checkpoints[this.checkpoints.length - 1];
      this.checkpoints.push(statesAfter(frames.slice(start, start + FRAMES_PER_CHECKPOINT), previous));
    }
  }

  /**
   * @param {number} tick
   * @returns {Uint8Array}
   */
  statesAt(tick) {
    const end = countUpTo(this.frameTicks, tick);
    const checkpoint = Math.floor(end / FRAMES_PER_CHECKPOINT);
    return statesAfter(this.frames.slice(checkpoint * FRAMES_PER_CHECKPOINT, end), this.checkpoints[checkpoint]);
  }

  /**
   * @param {number} tick
   * @returns {{halts: Halt[], failures: Failure[], note: string}}
   */
  eventsAt(tick) {
    const frame = this.frames[countUpTo(this.frameTicks, tick) - 1];
    if (!frame || tick > this.lastRepeatOf(frame[0])) return { halts: [], failures: [], note: "" };
    const [, , halts, failures, note] = frame;
    return { halts, failures, note };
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
   * The nearest such tick after or before `tick`. It passes the ticks that only repeat one.
   * @param {Landmark} landmark
   * @param {number} tick
   * @param {1 | -1} direction
   * @returns {number | undefined}
   */
  seek(landmark, tick, direction) {
    const ticks = this.landmarks[landmark];
    return direction > 0 ? ticks[countUpTo(ticks, tick)] : ticks[countUpTo(ticks, tick - 1) - 1];
  }

  /**
   * The running nodes that have no running child.
   * @param {Uint8Array} states
   * @returns {number[]}
   */
  runningTips(states) {
    const running = [...states.keys()].filter((id) => states[id] === RUNNING);
    const parents = new Set(running.map((id) => this.nodes[id].parent));
    return running.filter((id) => !parents.has(id));
  }
}
