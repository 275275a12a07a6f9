// When each tick was. Only ticks in which something happened have a recorded time; the rest are spread evenly between.

import { clamp, countUpTo } from "./sorted.js";

/** @type {(number: number, digits?: number) => string} */
const padded = (number, digits = 2) => String(number).padStart(digits, "0");

export class Times {
  /** @param {import("./recording.js").Recording} recording */
  constructor(recording) {
    this.moments = recording.moments;
  }

  /**
   * In microseconds. A `wall` of zero is unknown.
   * @param {number} tick
   * @returns {import("./recording.js").Moment & {isExact: boolean}}
   */
  at(tick) {
    const { ticks, values } = this.moments;
    const index = clamp(countUpTo(ticks, tick) - 1, 0, Math.max(ticks.length - 2, 0));
    const [from = { wall: 0, time: 0 }, to = from] = values.slice(index, index + 2);
    const part = (tick - ticks[index]) / (ticks[index + 1] - ticks[index]) || 0;
    return {
      wall: from.wall + part * (to.wall - from.wall),
      time: Math.max(from.time + part * (to.time - from.time), 0),
      isExact: part === 0 || part === 1,
    };
  }

  /**
   * Both clocks, in full.
   * @param {number} tick
   * @returns {string}
   */
  describe(tick) {
    const { wall, time, isExact } = this.at(tick);
    const tree = `tree time ${treeTime(time)}`;
    return `${isExact ? "" : "≈ "}${wall ? `${day(wall)} ${timeOfDay(wall)} ${zone(wall)} · ${tree}` : tree}`;
  }

  /**
   * By the wall clock, unless there is none or the run was simulated in far less time. It has the date if there are several.
   * @param {number} tick
   * @returns {string}
   */
  brief(tick) {
    const [first, last] = [this.moments.values[0], this.moments.values.at(-1)];
    const isSimulated = first && last && last.time - first.time > 10 * Math.abs(last.wall - first.wall);
    const { wall, time } = this.at(tick);
    if (!wall || isSimulated) return treeTime(time);
    return last && day(first.wall) !== day(last.wall) ? `${day(wall)} ${timeOfDay(wall)}` : timeOfDay(wall);
  }

  /**
   * How many ticks there were in a second around here.
   * @param {number} tick
   * @returns {number}
   */
  rate(tick) {
    const micros = this.at(tick + 1).time - this.at(tick).time;
    return micros > 0 ? 1e6 / micros : 1000;
  }

  /**
   * The tick for what a user typed: its number, a tree time as `12.5s`, or a local time as `14:03:20` with or without its date.
   * @param {string} text
   * @param {number} near Gives the date, if the text does not.
   * @returns {number | undefined}
   */
  tickOf(text, near) {
    if (/^\d[\d, ]*$/.test(text)) return Number(text.replace(/\D/g, ""));
    const seconds = /^(\d+(?:\.\d*)?) ?s$/.exec(text);
    if (seconds) return this.firstAt("time", Number(seconds[1]) * 1e6);
    const [, date = day(this.at(near).wall), clock] = /^(?:(\S+)[ T])?(\d?\d:[\d:.]+)$/.exec(text) ?? [];
    const wall = Date.parse(`${date}T${clock?.replace(/^\d:/, "0$&")}`) * 1000;
    return Number.isNaN(wall) ? undefined : this.firstAt("wall", wall);
  }

  /**
   * @param {"wall" | "time"} clock
   * @param {number} micros
   * @returns {number | undefined}
   */
  firstAt(clock, micros) {
    const { ticks, values } = this.moments;
    const index = values.findIndex((moment) => moment[clock] >= micros);
    if (index <= 0) return ticks.at(index);
    const part = (values[index][clock] - micros) / (values[index][clock] - values[index - 1][clock]);
    return Math.round(ticks[index] - part * (ticks[index] - ticks[index - 1]));
  }
}

/**
 * @param {number} micros
 * @returns {string}
 */
function treeTime(micros) {
  return `${(micros / 1e6).toFixed(3)} s`;
}

/**
 * @param {number} wall
 * @returns {string}
 */
function day(wall) {
  const date = new Date(wall / 1000);
  return `${date.getFullYear()}-${padded(date.getMonth() + 1)}-${padded(date.getDate())}`;
}

/**
 * @param {number} wall
 * @returns {string}
 */
function timeOfDay(wall) {
  const date = new Date(wall / 1000);
  return `${date.toTimeString().slice(0, 8)}.${padded(date.getMilliseconds(), 3)}`;
}

/**
 * @param {number} wall
 * @returns {string}
 */
function zone(wall) {
  const minutes = -new Date(wall / 1000).getTimezoneOffset();
  const offset = `${minutes < 0 ? "−" : "+"}${padded(Math.floor(Math.abs(minutes) / 60))}:${padded(Math.abs(minutes) % 60)}`;
  return minutes === 0 ? "UTC" : `UTC${offset}`;
}
