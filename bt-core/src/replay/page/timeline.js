// The playhead: the scrubber and the stretch of ticks that it spans, the tick box, and playing.

import { byId } from "./dom.js";
import { Lanes } from "./lanes.js";
import { clamp } from "./sorted.js";

const FEWEST_TICKS = 20;

export class Timeline {
  /** @type {number | null} */
  animation = null;
  /** How many ticks the scrubber spans. */
  span = Infinity;
  /** The playhead stays at the newest tick. */
  isFollowing = false;
  /** The tick box holds something of the user's. */
  isTyping = false;
  scrubber = byId("scrubber", HTMLInputElement);
  box = byId("tick", HTMLInputElement);
  drawn = "";

  /**
   * @param {import("./recording.js").Recording} recording
   * @param {import("./times.js").Times} times
   * @param {() => void} onMove
   */
  constructor(recording, times, onMove) {
    this.recording = recording;
    this.times = times;
    this.onMove = onMove;
    this.tick = recording.first;
    this.lanes = new Lanes(recording, (tick) => this.jump(tick));
    this.scrubber.addEventListener("input", () => this.jump(Number(this.scrubber.value)));
    this.box.addEventListener("focus", () => this.box.select());
    this.box.addEventListener("input", () => {
      this.isTyping = true;
    });
    this.box.addEventListener("keydown", ({ key }) => {
      if (key === "Enter" || key === "Escape") this.endTyping(key === "Enter");
    });
    this.box.addEventListener("blur", () => this.endTyping(true));
    this.lanes.canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(event.deltaY < 0 ? 0.8 : 1.25);
    });
  }

  /** @param {boolean} isMeant */
  endTyping(isMeant) {
    const tick = this.isTyping && isMeant ? this.times.tickOf(this.box.value.trim(), this.tick) : undefined;
    this.isTyping = false;
    if (tick !== undefined) this.jump(tick);
    this.box.value = String(this.tick);
  }

  /**
   * Pauses, and moves if there is somewhere to go.
   * @param {number | undefined} tick
   */
  jump(tick) {
    this.pause();
    [this.isFollowing, this.isTyping] = [false, false];
    this.moveTo(tick ?? this.tick);
    this.box.value = String(this.tick);
  }

  /** On a live page, it then stays there. */
  jumpToEnd() {
    this.jump(this.recording.last);
    this.isFollowing = this.recording.header.liveRun !== null;
    this.refresh();
  }

  refresh() {
    this.moveTo(this.isFollowing ? this.recording.last : this.tick);
  }

  /** @param {number} tick */
  moveTo(tick) {
    this.tick = clamp(Math.floor(tick), this.recording.first, this.recording.last);
    this.frame(false);
    this.scrubber.value = String(this.tick);
    if (document.activeElement !== this.box) this.box.value = String(this.tick);
    byId("last-tick", HTMLElement).textContent = `of ${this.recording.last.toLocaleString("en")}`;
    byId("clock", HTMLElement).textContent = this.times.describe(this.tick);
    byId("play", HTMLElement).textContent = this.animation !== null || this.isFollowing ? "Pause" : "Play";
    this.onMove();
  }

  /** @param {number} factor Of the span. */
  zoom(factor) {
    const whole = this.recording.last - this.recording.first;
    const span = Math.max(Math.round(Math.min(this.span, whole) * factor), FEWEST_TICKS);
    this.span = span < whole ? span : Infinity;
    this.frame(true);
    this.refresh();
  }

  /**
   * Keeps the playhead within the stretch that is shown.
   * @param {boolean} centres
   */
  frame(centres) {
    const { lanes, tick, recording } = this;
    const span = Math.min(this.span, recording.last - recording.first);
    const from = centres || tick < lanes.from || tick > lanes.from + span ? tick - Math.floor(span / 2) : lanes.from;
    lanes.from = clamp(from, recording.first, recording.last - span);
    lanes.to = lanes.from + span;
    const drawn = [lanes.from, lanes.to, recording.version].join();
    if (drawn === this.drawn) return;
    this.drawn = drawn;
    [this.scrubber.min, this.scrubber.max] = [String(lanes.from), String(lanes.to)];
    byId("from", HTMLElement).textContent = this.times.brief(lanes.from);
    byId("to", HTMLElement).textContent = this.times.brief(lanes.to);
    byId("zoom-out", HTMLButtonElement).disabled = this.span === Infinity;
    lanes.draw();
  }

  togglePlay() {
    if (this.animation !== null || this.isFollowing) {
      this.jump(undefined);
      return;
    }
    const isLive = this.recording.header.liveRun !== null;
    let position = this.tick === this.recording.last && !isLive ? this.recording.first : this.tick;
    let before = performance.now();
    const advance = () => {
      const now = performance.now();
      const speed = Number(byId("speed", HTMLSelectElement).value) || this.times.rate(this.tick);
      position += ((now - before) / 1000) * speed;
      before = now;
      this.animation = position < this.recording.last ? requestAnimationFrame(advance) : null;
      this.isFollowing = isLive && this.animation === null;
      if (Math.floor(position) !== this.tick || this.animation === null) this.moveTo(position);
    };
    advance();
    this.refresh();
  }

  pause() {
    if (this.animation !== null) cancelAnimationFrame(this.animation);
    this.animation = null;
  }
}
