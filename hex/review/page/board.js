// HexBoard draws a Hex board in an svg element. Cells have HTP's names, such as "e2".
//
//   const board = new HexBoard(svg);
//   board.show({
//     width: 11, height: 11,
//     stones: { e2: "black", f6: "white" },
//     last: "f6",
//     marks: { c3: { label: "61", class: "best", title: "a tooltip" } },
//     tournament: false,
//   });
//
// A mark's label is text on its cell. Its class draws a disc, which the page may style as
// ".hexboard .mark.best". With tournament, the board leans and is numbered as in that protocol.
// Every cell's polygon has data-cell, for clicks. A winning chain is drawn whenever there is one.
class HexBoard {
  // The six neighbours in clockwise order, as steps of column and row.
  static #STEPS = [[1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]];
  // The distance between two cells' centres, in the drawing's units.
  static #PITCH = 30;
  // With fewer pixels than this to a cell, the board turns so that its columns stand upright.
  static #LEGIBLE = 20;

  #svg;
  #view;
  #upright;

  constructor(svg) {
    this.#svg = svg;
    svg.classList.add("hexboard");
    addEventListener("resize", () => this.#view && this.#upright !== this.#isCramped() && this.show(this.#view));
  }

  /** @returns {string} the name of the cell in a column and row, counted from 0 */
  static cell(column, row) {
    return String.fromCharCode(97 + column) + (row + 1);
  }

  /** @returns {[number, number]} a cell's column and row, counted from 0 */
  static place(cell) {
    return [cell.charCodeAt(0) - 97, cell.slice(1) - 1];
  }

  /** @returns {string[]} a shortest chain that joins its colour's edges, or no cells */
  static chain({ width, height, stones }) {
    for (const [colour, axis, far] of [["black", 1, height - 1], ["white", 0, width - 1]]) {
      const starts = Object.keys(stones).filter((cell) => stones[cell] === colour && HexBoard.place(cell)[axis] === 0);
      const paths = new Map(starts.map((cell) => [cell, [cell]]));
      for (const [cell, path] of paths) {
        const place = HexBoard.place(cell);
        if (place[axis] === far) return path;
        for (const [across, down] of HexBoard.#STEPS) {
          const next = HexBoard.cell(place[0] + across, place[1] + down);
          if (stones[next] === colour && !paths.has(next)) paths.set(next, [...path, next]);
        }
      }
    }
    return [];
  }

  show(view) {
    this.#view = view;
    this.#upright = this.#isCramped();
    this.#svg.replaceChildren();
    this.#frame();
    this.#drawEdges();
    this.#drawCells();
    this.#drawCoordinates();
    this.#drawStones();
  }

  #isCramped() {
    const { width, height } = this.#view;
    const across = width + height / 2 + 2;
    return this.#svg.getBoundingClientRect().width < HexBoard.#LEGIBLE * across && 0.87 * width + 2.5 < across;
  }

  #point(column, row) {
    const rise = Math.sqrt(3) / 2;
    const [x, y] = this.#upright ? [column * rise, row + column / 2] : [column + row / 2, row * rise];
    return [this.#view.tournament ? -x : x, y].map((length) => +(length * HexBoard.#PITCH).toFixed(1));
  }

  // A cell's corner lies between the neighbours number turn and turn + 1.
  #corner(column, row, turn) {
    const [a, b] = [HexBoard.#STEPS[turn % 6], HexBoard.#STEPS[(turn + 1) % 6]];
    return this.#point(column + (a[0] + b[0]) / 3, row + (a[1] + b[1]) / 3);
  }

  #draw(tag, attributes, text = "", parent = this.#svg) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.textContent = text;
    return parent.appendChild(element);
  }

  #frame() {
    const [x, y] = this.#point(this.#view.width - 1, this.#view.height - 1);
    const margin = 46;
    this.#svg.setAttribute("viewBox", [Math.min(x, 0) - margin, -margin, Math.abs(x) + 2 * margin, y + 2 * margin].join(" "));
    this.#svg.style.setProperty("--tallest", `${1.8 * (y + 2 * margin)}px`); // a small board need not fill the window
  }

  *#places() {
    for (let row = 0; row < this.#view.height; row++) {
      for (let column = 0; column < this.#view.width; column++) yield [column, row];
    }
  }

  // The whole rim is dark, and White's part of it gets a light core.
  #drawEdges() {
    const { width, height } = this.#view;
    const paths = { black: "", white: "" };
    for (const [column, row] of this.#places()) {
      HexBoard.#STEPS.forEach(([across, down], turn) => {
        const offSide = column + across < 0 || column + across >= width;
        const offEnd = row + down < 0 || row + down >= height;
        const side = `M${this.#corner(column, row, turn + 5)}L${this.#corner(column, row, turn)}`;
        if (offSide || offEnd) paths.black += side;
        if (offSide && !offEnd) paths.white += side;
      });
    }
    for (const [colour, d] of Object.entries(paths)) this.#draw("path", { d, class: `edge ${colour}` });
  }

  #drawCells() {
    for (const [column, row] of this.#places()) {
      const cell = HexBoard.cell(column, row);
      const points = HexBoard.#STEPS.map((_, turn) => this.#corner(column, row, turn)).join(" ");
      const polygon = this.#draw("polygon", { points, class: "cell", "data-cell": cell });
      const name = this.#view.tournament ? `${this.#view.width - column} ${row + 1}` : cell;
      this.#draw("title", {}, this.#view.marks?.[cell]?.title ?? name, polygon);
    }
  }

  // Each name stands straight above, below or beside the cell at the end of its line.
  #drawCoordinates() {
    const { width, height, tournament } = this.#view;
    const write = (kind, text, [x, y], right, down) => this.#draw("text", { x: x + right, y: y + down, class: kind }, text);
    const gap = 32;
    for (let column = 0; column < width; column++) {
      const name = tournament ? width - column : HexBoard.cell(column, 0)[0];
      write("column", name, this.#point(column, 0), 0, -gap);
      write("column", name, this.#point(column, height - 1), 0, gap);
    }
    for (let row = 0; row < height; row++) {
      write("row", row + 1, this.#point(0, row), tournament ? gap : -gap, 0);
      write("row", row + 1, this.#point(width - 1, row), tournament ? -gap : gap, 0);
    }
  }

  #drawStones() {
    const { stones, last, marks = {} } = this.#view;
    const centre = (cell) => this.#point(...HexBoard.place(cell));
    const disc = (cell, r, classes) => this.#draw("circle", { cx: centre(cell)[0], cy: centre(cell)[1], r, class: classes, "data-on": cell });
    for (const [cell, colour] of Object.entries(stones)) disc(cell, 12, `stone ${colour}`);
    const chain = HexBoard.chain(this.#view);
    if (chain.length > 0) this.#draw("polyline", { points: chain.map(centre).join(" "), class: "chain" });
    if (last) marks[last]?.label === undefined ? disc(last, 4.5, "last") : disc(last, 12, "last ring");
    for (const [cell, mark] of Object.entries(marks)) {
      const [x, y] = centre(cell);
      if (mark.class) disc(cell, 12, `mark ${mark.class}`);
      if (mark.label !== undefined) this.#draw("text", { x, y, class: `label ${stones[cell] ?? ""}`, "data-on": cell }, mark.label);
    }
  }
}
