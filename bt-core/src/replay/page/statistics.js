// What each node has done over the whole recording.

import { FAILURE, IDLE, STATES, SUCCESS } from "./recording.js";
import { Series } from "./sorted.js";

/**
 * @typedef {object} Biography
 * @property {Series<number>} turns Each tick at which the node took on a state other than idle.
 * @property {{times: number, ticks: number}[]} counts By state.
 *
 * @typedef {{id: number, flips: number, halts: number}} Guard
 */

/**
 * A node that fails and is started again within a tick never shows the state, so the tick's failures count too.
 * @param {import("./recording.js").Recording} recording
 * @param {number} id
 * @returns {Biography}
 */
export function biography(recording, id) {
  const { ticks, values } = recording.histories[id];
  const counts = STATES.map(() => ({ times: 0, ticks: 0 }));
  /** @type {[tick: number, state: number][]} */
  const found = [];
  for (const [index, state] of values.entries()) {
    counts[state].ticks += (ticks[index + 1] ?? recording.last + 1) - ticks[index];
    if (state !== IDLE && state !== values[index - 1]) found.push([ticks[index], state]);
  }
  for (const tick of recording.landmarks.failure) {
    const hasFailed = recording.eventsAt(tick).failures.some(([failed]) => failed === id);
    if (hasFailed && recording.stateAt(id, tick) !== FAILURE) found.push([tick, FAILURE]);
  }
  /** @type {Series<number>} */
  const turns = new Series();
  for (const [tick, state] of found.sort(([one], [other]) => one - other)) {
    counts[state].times += 1;
    turns.set(tick, state);
  }
  return { turns, counts };
}

/**
 * The conditions that changed their answer, the most restless first.
 * @param {import("./recording.js").Recording} recording
 * @returns {Guard[]}
 */
export function restlessGuards(recording) {
  const guards = recording.nodes.map(({ isQuestion }, id) => {
    const answers = isQuestion
      ? recording.histories[id].values.filter((state) => state === SUCCESS || state === FAILURE)
      : [];
    return { id, flips: answers.filter((state, index) => index > 0 && state !== answers[index - 1]).length, halts: 0 };
  });
  for (const tick of recording.landmarks.halt) {
    for (const [, by] of recording.eventsAt(tick).halts) {
      if (by !== null) guards[by].halts += recording.lastRepeatOf(tick) - tick + 1;
    }
  }
  return guards
    .filter(({ flips }) => flips > 0)
    .sort((one, other) => other.flips - one.flips || other.halts - one.halts);
}
