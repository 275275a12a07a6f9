// Lists of ticks, in order.

/**
 * How many of the `ticks` are at or before `tick`.
 * @param {number[]} ticks
 * @param {number} tick
 * @returns {number}
 */
export function countUpTo(ticks, tick) {
  let [low, high] = [0, ticks.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (ticks[middle] <= tick) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * The nearest of the `ticks` after or before `tick`.
 * @param {number[]} ticks
 * @param {number} tick
 * @param {1 | -1} direction
 * @returns {number | undefined}
 */
export function neighbour(ticks, tick, direction) {
  return direction > 0 ? ticks[countUpTo(ticks, tick)] : ticks[countUpTo(ticks, tick - 1) - 1];
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 * @returns {number}
 */
export function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

/**
 * Values that each hold from their tick on.
 * @template Value
 */
export class Series {
  /** @type {number[]} */
  ticks = [];
  /** @type {Value[]} */
  values = [];

  /**
   * @param {number} tick
   * @param {Value} value
   */
  set(tick, value) {
    if (this.ticks.at(-1) === tick) this.cutFrom(tick);
    this.ticks.push(tick);
    this.values.push(value);
  }

  /**
   * @param {number} tick
   * @returns {Value | undefined}
   */
  at(tick) {
    return this.values[countUpTo(this.ticks, tick) - 1];
  }

  /** @param {number} tick */
  cutFrom(tick) {
    this.values.length = countUpTo(this.ticks, tick - 1);
    this.ticks.length = this.values.length;
  }
}
