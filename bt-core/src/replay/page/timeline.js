// The playhead: the scrubber, the marks above it, and playing.

import { byId } from "./dom.js";

export class Timeline {
  /**
   * @param {import("./recording.js").Recording} recording
   * @param {(tick: number) => void} onMove
   */
  constructor(recording, onMove) {
    this.recording = recording;
    this.onMove = onMove;
    this.tick = recording.first;
    /** @type {number | null} */
    this.animation = null;
    this.inputs = [byId("scrubber", HTMLInputElement), byId("tick", HTMLInputElement)];
    for (const input of this.inputs) {
      input.min = String(recording.first);
      input.max = String(recording.last);
      input.addEventListener(input.type === "range" ? "input" : "change", () => this.jump(Number(input.value)));
    }
    byId("last-tick", HTMLElement).textContent = `of ${recording.last.toLocaleString("en")}`;
    const marks = byId("marks", HTMLCanvasElement);
    new ResizeObserver(() => this.drawMarks(marks)).observe(marks);
  }

  /**
   * Pauses, and moves if there is somewhere to go.
   * @param {number | undefined} tick
   */
  jump(tick) {
    this.pause();
    if (tick !== undefined) this.moveTo(tick);
  }

  /** @param {number} tick */
  moveTo(tick) {
    this.tick = Math.min(Math.max(Math.floor(tick), this.recording.first), this.recording.last);
    for (const input of this.inputs) input.value = String(this.tick);
    this.onMove(this.tick);
  }

  togglePlay() {
    if (this.animation !== null) {
      this.pause();
      return;
    }
    let position = this.tick === this.recording.last ? this.recording.first : this.tick;
    let before = performance.now();
    const advance = () => {
      const now = performance.now();
      position += ((now - before) / 1000) * Number(byId("speed", HTMLSelectElement).value);
      before = now;
      if (Math.floor(position) !== this.tick) this.moveTo(position);
      if (this.tick === this.recording.last) this.pause();
      else this.animation = requestAnimationFrame(advance);
    };
    byId("play", HTMLElement).textContent = "Pause";
    advance();
  }

  pause() {
    if (this.animation !== null) cancelAnimationFrame(this.animation);
    this.animation = null;
    byId("play", HTMLElement).textContent = "Play";
  }

  /** @param {HTMLCanvasElement} canvas */
  drawMarks(canvas) {
    canvas.width = canvas.clientWidth;
    const pen = canvas.getContext("2d");
    if (!pen) return;
    const { first, last, landmarks } = this.recording;
    const lanes = [
      { ticks: landmarks.halt, colour: "--halted" },
      { ticks: landmarks.failure, colour: "--failure" },
    ];
    for (const [lane, { ticks, colour }] of lanes.entries()) {
      canvas.style.color = `var(${colour})`;
      pen.fillStyle = getComputedStyle(canvas).color;
      /** @type {(tick: number) => number} */
      const columnOf = (tick) => Math.round(((tick - first) / Math.max(last - first, 1)) * (canvas.width - 2));
      const spans = new Map(ticks.map((tick) => [columnOf(tick), columnOf(this.recording.lastRepeatOf(tick))]));
      for (const [from, to] of spans) pen.fillRect(from, lane * 16 + 2, to - from + 2, 12);
    }
  }
}
