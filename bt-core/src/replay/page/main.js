// Wires the recording, the views and the controls together.

import { Details, markedItem } from "./details.js";
import { byId, counted } from "./dom.js";
import { Recording, STATES } from "./recording.js";
import { Timeline } from "./timeline.js";
import { TreeView } from "./tree-view.js";

const recording = new Recording(JSON.parse(byId("recording", HTMLElement).textContent));
const view = new TreeView(byId("tree", HTMLElement), recording.nodes, select);
const details = new Details(recording, select);
const timeline = new Timeline(recording, show);
/** @type {number | null} */
let selected = null;

/** @type {[button: string, landmark: import("./recording.js").Landmark, direction: 1 | -1][]} */
const JUMPS = [
  ["next-halt", "halt", 1],
  ["previous-halt", "halt", -1],
  ["next-failure", "failure", 1],
  ["previous-failure", "failure", -1],
];

/** @param {number} tick */
function show(tick) {
  const states = recording.statesAt(tick);
  view.show(states);
  details.showTick(tick, states);
  details.showNode(selected, states);
  for (const [button, landmark, direction] of JUMPS) {
    byId(button, HTMLButtonElement).disabled = recording.seek(landmark, tick, direction) === undefined;
  }
  const { halts, failures } = recording.eventsAt(tick);
  const news = failures[0]?.[1] ?? halts[0]?.[0] ?? recording.runningTips(states)[0];
  if (byId("follow", HTMLInputElement).checked && news !== undefined) view.scrollTo(news);
}

/** @param {number} id */
function select(id) {
  selected = id;
  view.select(id);
  details.showNode(id, recording.statesAt(timeline.tick));
}

/**
 * @param {import("./recording.js").Landmark} landmark
 * @param {1 | -1} direction
 */
function seek(landmark, direction) {
  timeline.jump(recording.seek(landmark, timeline.tick, direction));
}

/**
 * @param {1 | -1} direction
 * @param {boolean} toChange
 */
function step(direction, toChange) {
  if (toChange) seek("change", direction);
  else timeline.jump(timeline.tick + direction);
}

/** @type {Record<string, (shift: boolean) => void>} */
const KEYS = {
  arrowleft: (shift) => step(-1, shift),
  arrowright: (shift) => step(1, shift),
  home: () => timeline.jump(recording.first),
  end: () => timeline.jump(recording.last),
  " ": () => timeline.togglePlay(),
  h: (shift) => seek("halt", shift ? -1 : 1),
  f: (shift) => seek("failure", shift ? -1 : 1),
  c: () => view.collapseIdle(),
  e: () => view.expandAll(),
};
const BUTTON_KEYS = { back: "arrowleft", forward: "arrowright", play: " ", focus: "c", expand: "e" };

for (const [button, key] of Object.entries(BUTTON_KEYS)) {
  byId(button, HTMLElement).addEventListener("click", (event) => KEYS[key](event.shiftKey));
}
for (const [button, landmark, direction] of JUMPS) {
  byId(button, HTMLElement).addEventListener("click", () => seek(landmark, direction));
}
document.addEventListener("keydown", (event) => {
  const command = KEYS[event.key.toLowerCase()];
  const ownKeys = event.key === " " ? "select, #tick, #follow" : "select, #tick";
  const isTyping = event.target instanceof Element && event.target.matches(ownKeys);
  if (!command || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  command(event.shiftKey);
});

document.title = `${recording.title} · replay`;
byId("title", HTMLElement).textContent = recording.title;
byId("summary", HTMLElement).textContent =
  `${counted(recording.nodes.length, "node")} · ${counted(recording.ticks - recording.first, "tick")}`;
byId("legend", HTMLElement).append(...STATES.map(({ name }, state) => markedItem(state, name)));
if (recording.first > 0) {
  const banner = byId("dropped", HTMLElement);
  banner.textContent = `The recorder reached its memory limit and dropped the first ${counted(recording.first, "tick")}.`;
  banner.hidden = false;
}
timeline.moveTo(recording.first);
