// Finds nodes by any words of their name, source or path.

import { byId, element } from "./dom.js";
import { clamp } from "./sorted.js";

const MOST_RESULTS = 50;

export class Search {
  input = byId("search", HTMLInputElement);
  list = byId("results", HTMLElement);
  /** @type {number[]} */
  found = [];
  place = 0;

  /**
   * @param {import("./recording.js").Recording} recording
   * @param {import("./names.js").Names} names
   */
  constructor(recording, names) {
    this.recording = recording;
    this.names = names;
    for (const event of ["input", "focus"]) this.input.addEventListener(event, () => this.find());
    this.input.addEventListener("blur", () => this.setOpen(false));
    this.input.addEventListener("keydown", (event) => this.onKey(event));
    // The input must keep the focus, or the list would close before the click.
    this.list.addEventListener("mousedown", (event) => event.preventDefault());
  }

  find() {
    const { names, recording } = this;
    const query = folded(this.input.value.trim());
    const words = query.split(/\s+/);
    const rank = (
      /** @type {import("./recording.js").NodeData} */ { label, source, arm },
      /** @type {number} */ id,
    ) => {
      const [name, own] = [folded(names.names[id]), folded(`${label ?? ""} ${names.steps[id]} ${source} ${arm ?? ""}`)];
      if (!words.some((word) => own.includes(word))) return -1;
      const all = `${own} ${folded(names.path(id))}`;
      return [name === query, name.includes(query), words.every((word) => all.includes(word))].indexOf(true);
    };
    const ranks = query ? recording.nodes.map(rank) : [];
    const all = [...ranks.keys()].filter((id) => ranks[id] >= 0).sort((one, other) => ranks[one] - ranks[other]);
    this.found = all.slice(0, MOST_RESULTS);
    const items = this.found.map((id) => {
      const item = element("li", "", element("strong", "", names.steps[id]), element("span", "quiet", names.path(id)));
      [item.role, item.id] = ["option", `result-${id}`];
      item.addEventListener("click", () => this.choose(id));
      return item;
    });
    if (all.length === 0) items.push(element("li", "quiet", "No node matches."));
    if (all.length > MOST_RESULTS)
      items.push(element("li", "quiet", `${all.length} nodes match. Add a word of the path.`));
    this.list.replaceChildren(...items);
    this.setOpen(query !== "");
    this.highlight(0);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (event.isComposing) return;
    if (event.key === "Enter" && this.found.length > 0) this.choose(this.found[this.place]);
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      this.highlight(this.place + (event.key === "ArrowDown" ? 1 : -1));
    }
  }

  /** @param {number} place */
  highlight(place) {
    this.place = clamp(place, 0, this.found.length - 1);
    for (const [index, item] of [...this.list.children].entries()) item.ariaSelected = String(index === this.place);
    this.list.children[this.place]?.scrollIntoView({ block: "nearest" });
    this.input.setAttribute("aria-activedescendant", this.list.children[this.place]?.id ?? "");
  }

  /** @param {number} id */
  choose(id) {
    this.input.blur();
    this.names.onSelect(id);
  }

  /** @param {boolean} isOpen */
  setOpen(isOpen) {
    this.list.hidden = !isOpen;
    this.input.ariaExpanded = String(isOpen);
  }
}

/**
 * @param {string} text
 * @returns {string}
 */
function folded(text) {
  return text.normalize().toLowerCase();
}
