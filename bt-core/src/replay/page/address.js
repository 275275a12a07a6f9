// The page's address holds the tick and the node, as in `#tick=11&node=4`.

/** @typedef {{tick: number | null, node: number | null}} Place */

/** Browsers refuse a page that rewrites its address too often. */
const PAUSE_MILLIS = 350;

/** @type {string | null} */
let unwritten = null;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let pause;

/** @returns {Place} */
export function readAddress() {
  unwritten = null;
  const fields = new URLSearchParams(location.hash.slice(1));
  const [tick, node] = ["tick", "node"].map((name) =>
    /^\d+$/.test(fields.get(name) ?? "") ? Number(fields.get(name)) : null,
  );
  return { tick, node };
}

/**
 * @param {Place} place
 * @returns {string}
 */
export function addressOf(place) {
  const fields = Object.entries(place).flatMap(([name, value]) => (value === null ? [] : [`${name}=${value}`]));
  return new URL(`#${fields.join("&")}`, location.href).href;
}

/** @param {Place} place */
export function writeAddress(place) {
  unwritten = addressOf(place);
  if (pause === undefined) flushAddress();
}

function flushAddress() {
  pause = undefined;
  if (unwritten === null || unwritten === location.href) return;
  history.replaceState(null, "", unwritten);
  unwritten = null;
  pause = setTimeout(flushAddress, PAUSE_MILLIS);
}
