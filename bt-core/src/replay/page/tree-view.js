// Draws the tree once, left to right, and then touches only the nodes whose state changes.

import { element } from "./dom.js";
import { HALTED, RUNNING, STATES } from "./recording.js";

/**
 * @typedef {object} Drawn
 * @property {HTMLElement} branch
 * @property {HTMLElement} box
 * @property {HTMLElement} mark
 * @property {{list: HTMLElement, toggle: HTMLElement}} [children]
 * @property {number} descendants
 * @property {number} state
 */

export class TreeView {
  /**
   * @param {HTMLElement} container
   * @param {import("./recording.js").NodeData[]} nodes
   * @param {(id: number) => void} onSelect
   */
  constructor(container, nodes, onSelect) {
    this.nodes = nodes;
    /** @type {Drawn[]} */
    this.drawn = nodes.map((node, id) => drawNode(node, id, onSelect));
    for (const [id, { parent }] of nodes.entries()) {
      (parent === null ? container : this.childList(parent)).append(this.drawn[id].branch);
      for (const ancestor of this.ancestors(id)) this.drawn[ancestor].descendants += 1;
    }
  }

  /**
   * @param {number} id
   * @returns {HTMLElement}
   */
  childList(id) {
    const drawn = this.drawn[id];
    if (!drawn.children) {
      const [list, toggle] = [element("ul", "children"), element("button", "toggle")];
      toggle.addEventListener("click", () => this.setCollapsed(id, !list.hidden));
      drawn.box.append(toggle);
      drawn.branch.append(list);
      drawn.children = { list, toggle };
      this.setCollapsed(id, false);
    }
    return drawn.children.list;
  }

  /**
   * Nearest first.
   * @param {number} id
   * @returns {number[]}
   */
  ancestors(id) {
    const found = [];
    for (let parent = this.nodes[id].parent; parent !== null; parent = this.nodes[parent].parent) found.push(parent);
    return found;
  }

  /**
   * @param {number} id
   * @param {boolean} collapsed
   */
  setCollapsed(id, collapsed) {
    const { children, descendants } = this.drawn[id];
    if (!children) return;
    children.list.hidden = collapsed;
    children.toggle.textContent = collapsed ? `+${descendants}` : "−";
    children.toggle.ariaExpanded = String(!collapsed);
    children.toggle.ariaLabel = collapsed ? "Expand" : "Collapse";
  }

  collapseIdle() {
    for (const [id, { state }] of this.drawn.entries()) {
      this.setCollapsed(id, id > 0 && state !== RUNNING && state !== HALTED);
    }
  }

  expandAll() {
    for (const id of this.drawn.keys()) this.setCollapsed(id, false);
  }

  /** @param {Uint8Array} states */
  show(states) {
    for (const [id, drawn] of this.drawn.entries()) {
      if (drawn.state === states[id]) continue;
      drawn.state = states[id];
      const { name, mark } = STATES[drawn.state];
      drawn.branch.dataset.state = name;
      drawn.mark.textContent = mark;
      drawn.mark.ariaLabel = name;
    }
  }

  /** @param {number} selected */
  select(selected) {
    for (const [id, { box }] of this.drawn.entries()) box.classList.toggle("selected", id === selected);
    for (const ancestor of this.ancestors(selected)) this.setCollapsed(ancestor, false);
    this.scrollTo(selected);
  }

  /**
   * Scrolls to a node, or to the collapsed one that hides it.
   * @param {number} id
   */
  scrollTo(id) {
    const shown = this.ancestors(id).findLast((ancestor) => this.drawn[ancestor].children?.list.hidden) ?? id;
    this.drawn[shown].box.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

/**
 * @param {import("./recording.js").NodeData} node
 * @param {number} id
 * @param {(id: number) => void} onSelect
 * @returns {Drawn}
 */
function drawNode({ kind, isQuestion, label, source, arm }, id, onSelect) {
  const mark = element("span", "mark");
  mark.role = "img";
  const face = element("button", "face", mark);
  if (arm !== null) face.append(element("span", "arm", arm));
  // What does not fit stays in the tooltip and the side panel.
  const isLong = source.length > (kind === "subtree" ? 20 : 30);
  const caption = element("span", "caption");
  if (label !== null) caption.append(element("span", "label", label));
  caption.append(element("span", "source", isLong && (label !== null || kind === "subtree") ? kind : source));
  face.append(caption);
  face.title = source;
  face.addEventListener("click", () => onSelect(id));

  const box = element("div", isQuestion ? "node question" : "node", face);
  const branch = element("li", "branch", box);
  branch.dataset.id = String(id);
  return { branch, box, mark, descendants: 0, state: -1 };
}
