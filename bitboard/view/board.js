// The board component. It knows the shapes of the two boards, and none of their rules.
import { clamp, draw, morph } from "./dom.js";

/** @typedef {"black" | "white"} Colour */
/** @typedef {[number, number]} Pair */
/**
 * @typedef {object} Mark
 * @property {string | number} [label] text on the cell
 * @property {string} [class] draws a disc of that class under the label
 * @property {number} [shade] from -1 to 1, tints the cell
 */
/**
 * @typedef {object} View
 * @property {number} width
 * @property {number} height
 * @property {Record<string, Colour>} stones by cell
 * @property {string} [last] the stone that moved last
 * @property {string} [from] the square that it left
 * @property {{class: string, label: string}} [badge] the verdict on it
 * @property {string[]} [chain] the stones that won
 * @property {Record<string, Mark>} [marks] by cell
 * @property {Record<string, string[]>} [zones] cells, by one of the kinds that sign draws
 * @property {{player: Colour, edge: string, group: string[]}[]} [links] groups that reach an edge
 * @property {{from: string, to: string, label: string, class: string}[]} [slides] moves between squares
 * @property {Colour} [ghost] the stone that a click would place
 * @property {boolean} [tournament] the board leans and is numbered as in that protocol
 */

// The distance between two cells' centres, in the drawing's units.
const PITCH = 30;

/** Each kind has a shape of its own, so that none is told by its colour. @param {string} kind @param {string} outline */
function sign(kind, outline) {
  if (kind === "dead") return draw("path", { d: "M-5-5L5 5M-5 5L5-5" });
  if (kind.startsWith("captured")) return draw("rect", { x: -5, y: -5, width: 10, height: 10 });
  if (kind.startsWith("carrier")) return draw("circle", { r: 2.8, cx: kind.endsWith("black") ? -3.5 : 3.5, cy: 8 });
  return draw("polygon", { points: outline, transform: "scale(0.84)" });
}

/** A zone's sign on one cell, for a key. @param {string} kind */
export function swatch(kind) {
  const points = "15,-8.7 15,8.7 0,17.3 -15,8.7 -15,-8.7 0,-17.3";
  return draw("svg", { viewBox: "-18 -18 36 36", class: "board swatch", "aria-hidden": true }, draw("polygon", { points, class: "cell" }),
    kind.startsWith("carrier") && draw("path", { d: "M-12-6L12 0", class: "link black" }), draw("g", { class: `zone ${kind}` }, sign(kind, points)));
}

class Board {
  /** @type {View} */
  view = { width: 1, height: 1, stones: {} };
  #ground = draw("g");
  #pieces = draw("g", { class: "pieces" });
  #pointer = draw("g", { class: "pieces" });
  #shape = "";
  /** @type {Pair} */
  #cursor = [0, 0];
  /** @type {string | undefined} */
  #pointed;

  /** @param {Element} svg */
  constructor(svg) {
    this.svg = /** @type {SVGSVGElement} */ (svg);
    svg.classList.add("board");
    const shine = (/** @type {Colour} */ colour) =>
      draw("radialGradient", { id: `${colour}-stone`, cx: 0.35, cy: 0.3, r: 0.75 }, draw("stop", { offset: 0 }), draw("stop", { offset: 1 }));
    svg.replaceChildren(draw("defs", {}, shine("black"), shine("white")), this.#ground, this.#pieces, this.#pointer);
    addEventListener("resize", () => this.#shape && this.show(this.view));
  }

  /** @param {number} column @param {number} row counted from 0, as everywhere here */
  name(column, row) {
    return `${column + 1}${row + 1}`;
  }

  /** @param {string} cell @returns {Pair} its column and row */
  place(cell) {
    return [+cell[0] - 1, +cell[1] - 1];
  }

  /** @param {number} column @param {number} row @returns {Pair} */
  point(column, row) {
    return [PITCH * column, PITCH * row];
  }

  /** @returns {Pair[]} a cell's corners, from its centre */
  corners() {
    return [[-15, -15], [15, -15], [15, 15], [-15, 15]];
  }

  /** Sets the frame. @returns {Element[]} what lies round the cells */
  rim() {
    const { width, height } = this.view;
    this.frame(-30, -30, PITCH * width + 21, PITCH * height + 21, 3.6);
    return [
      draw("rect", { x: -18, y: -18, width: PITCH * width + 6, height: PITCH * height + 6, rx: 3, class: "frame" }),
      ...Array.from({ length: width }, (_, i) => draw("text", { x: PITCH * i, y: -24, class: "column" }, i + 1)),
      ...Array.from({ length: height }, (_, i) => draw("text", { x: -24, y: PITCH * i, class: "row" }, i + 1)),
    ];
  }

  /** @param {number} x @param {number} y @param {number} width @param {number} height @param {number} zoom a small board need not fill the window */
  frame(x, y, width, height, zoom) {
    this.svg.setAttribute("viewBox", [x, y, width, height].join(" "));
    this.svg.style.setProperty("--tallest", `${zoom * height}px`);
  }

  /** @returns {string} all that the empty board's drawing depends on */
  shape() {
    return `${this.view.width} ${this.view.height}`;
  }

  /** @returns {Generator<Pair>} */
  *places() {
    for (let row = 0; row < this.view.height; row++) {
      for (let column = 0; column < this.view.width; column++) yield [column, row];
    }
  }

  /** @param {string} cell */
  centre(cell) {
    return this.point(...this.place(cell));
  }

  /** @param {View} view */
  show(view) {
    const slid = view.from && view.last && this.view.stones[view.from] && !this.view.stones[view.last];
    this.view = view;
    if (this.#shape !== this.shape()) {
      this.#shape = this.shape();
      const cells = [...this.places()].map((place) => this.#outline(this.name(...place), { class: "cell", "data-cell": this.name(...place) }));
      for (const cell of cells) cell.append(draw("title", {}, this.title(cell.dataset.cell ?? "")));
      this.#ground.replaceChildren(...this.rim(), ...cells);
      this.#pointed = undefined;
    }
    this.#pieces.replaceChildren(...this.#zones(), ...this.lines(), ...this.#stones(), ...this.#marks(), ...this.#slides());
    this.#point(this.#pointed);
    this.svg.style.setProperty("--pixel", `${1 / (this.svg.getScreenCTM()?.a || 1)}px`); // the names keep their size
    if (slid) this.#glide(view.from ?? "", view.last ?? "");
  }

  /** @param {string} from @param {string} to */
  #glide(from, to) {
    if (matchMedia("(prefers-reduced-motion)").matches) return;
    const [[x, y], [toX, toY]] = [this.centre(from), this.centre(to)];
    for (const part of this.#pieces.querySelectorAll(`[data-on="${to}"]`)) part.animate({ translate: [`${x - toX}px ${y - toY}px`, "0 0"] }, { duration: 140, easing: "ease-out" });
  }

  /** @param {string} cell */
  title(cell) {
    return cell;
  }

  /** @returns {Element[]} what lies under the stones */
  lines() {
    return [];
  }

  /** @param {string} cell */
  #at = (cell) => `translate(${this.centre(cell)})`;

  /** @param {string} cell @param {Record<string, string | number>} attributes */
  #outline = (cell, attributes) => draw("polygon", { points: this.corners().join(" "), transform: this.#at(cell), ...attributes });

  /** @param {string} cell @param {number} r @param {string} classes */
  #disc = (cell, r, classes) => draw("circle", { r, transform: this.#at(cell), class: classes, "data-on": cell });

  #zones() {
    return Object.entries(this.view.zones ?? {}).flatMap(([kind, cells]) =>
      cells.map((cell) => draw("g", { class: `zone ${kind}`, transform: this.#at(cell), "data-on": cell }, sign(kind, this.corners().join(" ")))));
  }

  #stones() {
    const { stones, last, from, chain = [], marks = {} } = this.view;
    const drawn = Object.entries(stones).map(([cell, colour]) => this.#disc(cell, 12.4, `stone ${colour}`));
    if (chain.length > 0) drawn.push(draw("polyline", { points: chain.map((cell) => this.centre(cell)).join(" "), class: "chain" }));
    if (from) drawn.push(this.#disc(from, 11, "left"));
    if (last && marks[last]?.label === undefined) drawn.push(this.#disc(last, 4.5, `last ${stones[last]}`));
    return drawn;
  }

  #marks() {
    const { stones, last, badge, marks = {} } = this.view;
    const drawn = Object.entries(marks).flatMap(([cell, { shade, label, class: kind }]) => [
      ...(shade === undefined ? [] : [this.#outline(cell, { class: "shade", fill: `color-mix(in srgb, ${shade > 0 ? "#74a9ea" : "#f09a5c"} ${Math.round(100 * Math.abs(shade))}%, #fff)` })]),
      ...(kind ? [this.#disc(cell, 12, `mark ${kind}`)] : []),
      ...(label === undefined ? [] : [draw("text", { transform: this.#at(cell), class: `label ${stones[cell] ?? kind ?? ""}`, "data-on": cell }, label)]),
    ]);
    if (last && badge) {
      drawn.push(draw("g", { class: `badge ${badge.class}`, transform: `${this.#at(last)} translate(10 -10)`, "data-on": last }, draw("circle", { r: 8 }), draw("text", {}, badge.label)));
    }
    return drawn;
  }

  // A slide is a tag that points from its piece into the next square.
  #slides() {
    return (this.view.slides ?? []).map(({ from, to, label, class: kind }) => {
      const [[x, y], [toX, toY]] = [this.centre(from), this.centre(to)], angle = (180 / Math.PI) * Math.atan2(toY - y, toX - x);
      return draw("g", { class: `slide ${kind}`, transform: `translate(${x + 0.6 * (toX - x)} ${y + 0.6 * (toY - y)}) scale(1.2)`, "data-from": from, "data-to": to },
        draw("path", { d: "M-5.5-5.5H3L7.5 0L3 5.5H-5.5z", transform: `rotate(${angle})` }), draw("text", {}, label));
    });
  }

  /** @param {string | undefined} cell */
  #point(cell) {
    const { ghost, stones, marks } = this.view, keyboard = this.svg.matches(":focus");
    this.#pointed = cell;
    morph(this.#pointer, !cell ? [] : [
      ghost && !stones[cell] && !marks?.[cell] && this.#disc(cell, 12.4, `ghost ${ghost}`),
      this.#outline(cell, { class: keyboard ? "cursor" : "hover" }),
    ]);
    const what = cell && [stones[cell] ?? "empty", marks?.[cell]?.label].filter(Boolean).join(", ");
    if (this.svg.role === "application") this.svg.ariaLabel = keyboard && cell ? `${cell}, ${what}` : "The board. The arrow keys choose a cell, and Enter plays there.";
  }

  /**
   * Makes the cells answer the mouse, a finger and the keyboard. A slide gives both its squares.
   * @param {(cell: string, from?: string) => void} pick
   */
  listen(pick) {
    const dataOf = (/** @type {Event} */ event) => /** @type {SVGElement | null} */ (/** @type {Element} */ (event.target).closest("[data-cell], .slide"))?.dataset ?? {};
    Object.assign(this.svg, { tabIndex: 0, role: "application", ariaLive: "polite" });
    // A click leaves the board without the focus, so that the arrow keys step through the game.
    this.svg.onmousedown = (event) => {
      event.preventDefault();
      if (document.activeElement instanceof HTMLElement || document.activeElement === this.svg) /** @type {HTMLElement} */ (document.activeElement).blur();
    };
    this.svg.onclick = (event) => {
      const { cell, from, to = cell } = dataOf(event);
      if (to) pick(to, from);
    };
    this.svg.onpointerover = (event) => event.pointerType === "mouse" && this.#point(dataOf(event).cell);
    this.svg.onpointerleave = this.svg.onblur = () => this.#point(undefined);
    const move = (/** @type {number} */ column, /** @type {number} */ row) => {
      this.#cursor = [clamp(column, 0, this.view.width - 1), clamp(row, 0, this.view.height - 1)];
      this.#point(this.name(...this.#cursor));
    };
    this.svg.onfocus = () => move(...(this.view.last ? this.place(this.view.last) : /** @type {Pair} */ ([this.view.width >> 1, this.view.height >> 1])));
    this.svg.onkeydown = (event) => {
      const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1], Enter: [0, 0], " ": [0, 0] }[event.key];
      if (event.key === "Escape") this.svg.blur();
      if (!step || event.altKey || event.metaKey) return;
      event.preventDefault();
      move(this.#cursor[0] + step[0], this.#cursor[1] + step[1]);
      if (!event.key.startsWith("Arrow")) pick(this.name(...this.#cursor));
    };
  }
}

/** A board of squares, which are named by column and row, as in "14". */
export class SquareBoard extends Board {
  /** @param {Element} svg */
  constructor(svg) {
    super(svg);
    svg.classList.add("squares");
  }
}

/** A cell's six neighbours in clockwise order, as steps of column and row. */
export const NEIGHBOURS = [[1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]];

/** @param {number} column @param {number} row */
export const cellName = (column, row) => String.fromCharCode(97 + column) + (row + 1);

/** @param {string} cell @returns {Pair} */
export const cellPlace = (cell) => [cell.charCodeAt(0) - 97, +cell.slice(1) - 1];

/** A board of hexagons, which have HTP's names, such as "e2". */
export class HexBoard extends Board {
  #upright = false;

  name = cellName;
  place = cellPlace;

  // With few pixels to a cell, the board turns so that its columns stand upright.
  shape() {
    const { width, height, tournament } = this.view, across = width + height / 2 + 2;
    this.#upright = this.svg.getBoundingClientRect().width < (innerHeight > innerWidth ? 26 : 16) * across && 0.87 * width + 2.5 < across;
    return `${super.shape()} ${tournament} ${this.#upright}`;
  }

  /** @param {string} cell */
  title(cell) {
    const [column, row] = cellPlace(cell);
    return this.view.tournament ? `${this.view.width - column} ${row + 1}` : cell;
  }

  /** @param {number} column @param {number} row @returns {Pair} */
  point(column, row) {
    const rise = Math.sqrt(3) / 2, round = (/** @type {number} */ length) => +(length * PITCH).toFixed(1);
    const [x, y] = this.#upright ? [column * rise, row + column / 2] : [column + row / 2, row * rise];
    return [round(this.view.tournament ? -x : x), round(y)];
  }

  /** A corner lies between the neighbours number turn and turn + 1. @param {number} column @param {number} row @param {number} turn */
  #corner(column, row, turn) {
    const [a, b] = [NEIGHBOURS[turn % 6], NEIGHBOURS[(turn + 1) % 6]];
    return this.point(column + (a[0] + b[0]) / 3, row + (a[1] + b[1]) / 3);
  }

  corners() {
    return NEIGHBOURS.map((_, turn) => this.#corner(0, 0, turn));
  }

  rim() {
    const { width, height } = this.view, [x, y] = this.point(width - 1, height - 1), margin = 44;
    this.frame(Math.min(x, 0) - margin, -margin, Math.abs(x) + 2 * margin, y + 2 * margin, 2.4);
    const sides = { white: "", black: "" };
    for (const [column, row] of this.places()) {
      NEIGHBOURS.forEach(([across, down], turn) => {
        const side = `M${this.#corner(column, row, turn + 5)}L${this.#corner(column, row, turn)}`;
        if (row + down < 0 || row + down >= height) sides.black += side;
        else if (column + across < 0 || column + across >= width) sides.white += side;
      });
    }
    const edges = Object.entries(sides).map(([colour, d]) => draw("path", { d, class: `edge ${colour}` }));
    return [draw("path", { d: sides.white + sides.black, class: "edge" }), ...edges, ...this.#coordinates()];
  }

  // Each name stands straight above, below or beside the cell at the end of its line.
  *#coordinates() {
    const { width, height, tournament } = this.view, gap = 33;
    for (const far of [0, 1]) {
      for (let column = 0; column < width; column++) {
        const [x, y] = this.point(column, far * (height - 1));
        yield draw("text", { x, y: y + (far ? gap : -gap), class: "column" }, tournament ? width - column : cellName(column, 0)[0]);
      }
      for (let row = 0; row < height; row++) {
        const [x, y] = this.point(far * (width - 1), row);
        yield draw("text", { x: x + (Boolean(far) === Boolean(tournament) ? -gap : gap), y, class: "row" }, row + 1);
      }
    }
  }

  // A link runs straight from its group's nearest stone to the edge.
  lines() {
    const { width, height, links = [] } = this.view;
    const paths = links.map(({ player, edge, group }) => {
      const axis = player === "black" ? 1 : 0, goal = edge === "top" || edge === "left" ? -0.6 : [width, height][axis] - 0.4;
      const from = group.map(cellPlace).reduce((a, b) => (Math.abs(b[axis] - goal) < Math.abs(a[axis] - goal) ? b : a));
      const along = clamp(from[1 - axis] - (goal - from[axis]) / 2, 0, [height, width][axis] - 1);
      const to = axis ? this.point(along, goal) : this.point(goal, along);
      return { d: `M${this.point(...from)}L${to}`, class: `link ${player}`, "data-edge": edge };
    });
    return [...paths.map(({ d }) => ({ d, class: "link under" })), ...paths].map((path) => draw("path", path));
  }
}
