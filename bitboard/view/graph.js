import { clamp, draw, morph } from "./dom.js";

/** @typedef {{number: number, chance: number, mark?: string}} Point Black's chance after a move */

// Each mark has a shape as well as a colour.
/** @type {Record<string, string>} */
const MARK_SHAPES = { inaccuracy: "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0", mistake: "M0-6.5L6.5 5H-6.5z", blunder: "M0-7.5L7.5 0L0 7.5L-7.5 0z" };

// A tap within so many pixels of a marked move means that move.
const REACH = 16;

/**
 * Draws a game's chances, in pixels so that the text keeps its size. Moves that have no point yet stay blank.
 * @param {Element} svg
 * @param {{first: number, last: number, now: number, points: Point[], labels?: string[], pick: (number: number) => void}} graph
 */
export function showGraph(svg, { first, last, now, points, labels = ["100%", "50%", "0%"], pick }) {
  const { width, height } = svg.getBoundingClientRect();
  const [left, right, top, bottom] = [40, Math.max(width - 9, 41), 9, Math.max(height - 22, 10)], middle = (top + bottom) / 2;
  const x = (/** @type {number} */ number) => left + ((right - left) * (number - first)) / Math.max(last - first, 1);
  const y = (/** @type {number} */ chance) => bottom - (bottom - top) * chance;
  const [from, to] = [x(points[0]?.number ?? last), x(points.at(-1)?.number ?? last)];
  const marked = points.filter((point) => point.mark), every = last - first < 15 ? 2 : 10 * Math.ceil((last - first) / 100);
  const ticks = Array.from({ length: Math.floor(last / every) }, (_, i) => every * (i + 1)).filter((number) => number >= first);
  morph(svg, [
    draw("rect", { class: "blank", x: left, y: top, width: right - left, height: bottom - top }),
    draw("rect", { class: "ground", x: from, y: top, width: to - from, height: bottom - top }),
    draw("polygon", { class: "area", points: [[from, bottom], ...points.map((point) => [x(point.number), y(point.chance)]), [to, bottom]].join(" ") }),
    draw("line", { class: "even", x1: left, x2: right, y1: middle, y2: middle }),
    ...[top + 2, middle, bottom - 2].map((level, i) => draw("text", { x: 0, y: level }, labels[i])),
    ...ticks.map((number) => draw("text", { x: x(number), y: bottom + 14, "text-anchor": "middle" }, number)),
    draw("line", { class: "now", x1: x(now), x2: x(now), y1: top - 4, y2: bottom + 4 }),
    ...marked.map(({ number, chance, mark = "" }) =>
      draw("path", { class: `dot ${mark}`, d: MARK_SHAPES[mark], transform: `translate(${x(number)} ${y(chance)})`, "data-number": number })),
  ]);
  /** @type {SVGElement} */ (svg).onclick = (event) => {
    const box = svg.getBoundingClientRect(), [across, down] = [event.clientX - box.left, event.clientY - box.top];
    const distance = (/** @type {Point} */ point) => Math.hypot(x(point.number) - across, y(point.chance) - down);
    const [near] = marked.filter((point) => distance(point) <= REACH).sort((a, b) => distance(a) - distance(b));
    pick(near?.number ?? clamp(Math.round(first + ((last - first) * (across - left)) / (right - left)), first, last));
  };
}
