// Wires the recording, the views and the controls together.

import { addressOf, readAddress, writeAddress } from "./address.js";
import { Details } from "./details.js";
import { byId, counted, element, fill, markedItem } from "./dom.js";
import { listenToKeys } from "./keys.js";
import { followLive } from "./live.js";
import { Names } from "./names.js";
import { NodePanel } from "./node-panel.js";
import { HALTED, Recording, RUNNING, STATES } from "./recording.js";
import { Search } from "./search.js";
import { neighbour } from "./sorted.js";
import { Timeline } from "./timeline.js";
import { Times } from "./times.js";
import { TreeView } from "./tree-view.js";

const recording = new Recording(JSON.parse(byId("recording", HTMLElement).textContent));
const names = new Names(recording, select);
const view = new TreeView(recording, names);
const details = new Details(recording, names);
const timeline = new Timeline(recording, new Times(recording), show);
const nodePanel = new NodePanel(recording, names, timeline);
const search = new Search(recording, names);
const isLive = recording.header.liveRun !== null;
/** @type {number | undefined} */
let followed;

/** @type {[button: string, landmark: import("./recording.js").Landmark, direction: 1 | -1][]} */
const JUMPS = [
  ["next-halt", "halt", 1],
  ["previous-halt", "halt", -1],
  ["next-failure", "failure", 1],
  ["previous-failure", "failure", -1],
];

function show() {
  const { tick, isFollowing } = timeline;
  const states = recording.statesAt(tick);
  view.show(states);
  details.show(tick, states);
  nodePanel.show(view.selected);
  showHeading();
  for (const [button, landmark, direction] of JUMPS) {
    byId(button, HTMLButtonElement).disabled = neighbour(recording.landmarks[landmark], tick, direction) === undefined;
  }
  byId("go-live", HTMLElement).ariaPressed = String(isFollowing);
  writeAddress({ tick: isFollowing ? null : tick, node: view.selected });

  const { failures } = recording.eventsAt(tick);
  const news = failures[0]?.[1] ?? recording.tips(states, HALTED)[0] ?? recording.tips(states, RUNNING)[0];
  // Only news scrolls, so that the user can look around while one action runs.
  const isWanted = byId("follow", HTMLInputElement).checked && view.selected === null;
  if (isWanted && news !== undefined && news !== followed) view.scrollTo(news);
  followed = isWanted ? news : undefined;
}

function showHeading() {
  const { nodes, first, hasDropped, header } = recording;
  byId("summary", HTMLElement).textContent =
    `${counted(nodes.length, "node")} · ${counted(header.ticks - first, "tick")}`;
  const warnings = [...header.warnings];
  if (hasDropped)
    warnings.push(`The recording reached its memory limit and dropped the first ${counted(first, "tick")}.`);
  if (header.gaps.length > 0)
    warnings.push(`The recording has ${counted(header.gaps.length, "gap")}, shown in grey on the timeline.`);
  fill(
    "dropped",
    warnings.map((warning) => element("p", "", warning)),
  );
}

/** @param {number | null} id */
function select(id) {
  // The panel goes first, as it changes how much room the tree has.
  nodePanel.show(id);
  nodePanel.scrollToTop();
  view.select(id);
  show();
}

/**
 * @param {import("./recording.js").Landmark} landmark
 * @param {1 | -1} direction
 */
function seek(landmark, direction) {
  timeline.jump(neighbour(recording.landmarks[landmark], timeline.tick, direction));
}

/**
 * @param {1 | -1} direction
 * @param {boolean} toChange
 */
function step(direction, toChange) {
  if (toChange) seek("change", direction);
  else timeline.jump(timeline.tick + direction);
}

function goToAddress() {
  const { tick, node } = readAddress();
  if (tick === null && isLive) timeline.jumpToEnd();
  else timeline.jump(tick ?? recording.first);
  select(node !== null && node < recording.nodes.length ? node : null);
}

function dismiss() {
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
  else select(null);
}

async function copyLink() {
  const address = addressOf({ tick: timeline.tick, node: view.selected });
  const button = byId("share", HTMLElement);
  try {
    await navigator.clipboard.writeText(address);
    button.textContent = "Copied";
    setTimeout(() => button.replaceChildren("Copy link"), 1500);
  } catch {
    // There is no clipboard for a page from another machine, without HTTPS.
    prompt("Copy this link:", address);
  }
}

/** @param {"connected" | "lost" | "restarted"} connection */
function showConnection(connection) {
  const status = byId("connection", HTMLElement);
  status.dataset.connection = connection;
  status.textContent = {
    connected: "Connected",
    lost: "Disconnected; trying again",
    restarted: "Restarted; press Live to follow",
  }[connection];
  // Whoever has scrubbed back may be looking at why it stopped.
  if (connection === "restarted" && timeline.isFollowing) location.replace(location.pathname);
  if (connection === "connected") timeline.refresh();
}

/** @type {Record<string, (shift: boolean) => void>} */
const KEYS = {
  arrowleft: (shift) => step(-1, shift),
  arrowright: (shift) => step(1, shift),
  arrowup: () => select(view.beside(-1)),
  arrowdown: () => select(view.beside(1)),
  home: () => timeline.jump(recording.first),
  end: () => timeline.jumpToEnd(),
  " ": () => timeline.togglePlay(),
  h: (shift) => seek("halt", shift ? -1 : 1),
  f: (shift) => seek("failure", shift ? -1 : 1),
  c: () => view.hideIdle(!view.hidesIdle),
  e: () => view.hideIdle(false),
  "+": () => timeline.zoom(0.25),
  "-": () => timeline.zoom(4),
  "/": () => search.input.select(),
  escape: dismiss,
};
/** @type {Record<string, (shift: boolean) => void>} */
const BUTTONS = {
  back: KEYS.arrowleft,
  forward: KEYS.arrowright,
  play: KEYS[" "],
  "go-live": KEYS.end,
  focus: KEYS.c,
  expand: KEYS.e,
  "zoom-in": KEYS["+"],
  "zoom-out": KEYS["-"],
  share: copyLink,
  deselect: () => select(null),
  follow: show,
  more: () => {
    details.showsAll = !details.showsAll;
    show();
  },
  ...Object.fromEntries(JUMPS.map(([button, landmark, direction]) => [button, () => seek(landmark, direction)])),
};

listenToKeys(KEYS);
document.addEventListener("click", ({ target, shiftKey }) => {
  if (target instanceof Element) BUTTONS[target.closest("button, input")?.id ?? ""]?.(shiftKey);
});
addEventListener("hashchange", goToAddress);

document.title = `${recording.header.title} · ${isLive ? "live" : "replay"}`;
byId("title", HTMLElement).textContent = recording.header.title;
byId("legend", HTMLElement).append(...STATES.map((state) => markedItem(state, state.name)));
byId("go-live", HTMLElement).hidden = !isLive;
goToAddress();
if (isLive) followLive(recording, showConnection);
