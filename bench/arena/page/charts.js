import { byId, draw, make, plural } from "../../../bitboard/view/dom.js";
import { allGames, report, timeText, turnsOf } from "./common.js";

// Charts run from x = 25 to x = 295.
/** @param {number} share */
const across = (share) => 25 + 270 * share;

/** @param {Element} parent @param {string} tag @param {Record<string, string | number>} attributes */
const plot = (parent, tag, attributes, text = "") => parent.appendChild(draw(tag, attributes, text));

/** @param {Element} card @param {number} height @param {string} label */
const chart = (card, height, label) => plot(card, "svg", { viewBox: `0 0 320 ${height}`, class: "chart", role: "img", "aria-label": label });

/** @param {Element} card @param {{Score: number, Low: number, High: number}} score */
function drawScore(card, { Score, Low, High }) {
  const svg = chart(card, 62, "Score with its 95% interval");
  plot(svg, "line", { x1: across(0), x2: across(1), y1: 14, y2: 14, class: "axis" });
  for (const share of [0, 0.25, 0.5, 0.75, 1]) {
    plot(svg, "line", { x1: across(share), x2: across(share), y1: 8, y2: 20, class: "axis" });
    plot(svg, "text", { x: across(share), y: 30 }, `${100 * share}%`);
  }
  plot(svg, "line", { x1: across(Low), x2: across(High), y1: 14, y2: 14, class: "interval" });
  plot(svg, "circle", { cx: across(Score), cy: 14, r: 5, class: "bar" });
  plot(svg, "text", { x: 160, y: 46 }, "score, with its 95% interval");
}

// The scale is logarithmic, so that fast and slow players both show. Bars beyond the dashed line were late.
/** @param {Element} card @param {import("./common.js").Turn[]} turns @param {number} limit */
function drawTimes(card, turns, limit) {
  const decade = (/** @type {number} */ seconds) => Math.log10(Math.max(seconds, 1e-6));
  let [low, high] = [decade(limit), decade(limit)];
  for (const { seconds } of turns) [low, high] = [Math.min(low, decade(seconds)), Math.max(high, decade(seconds))];
  [low, high] = [Math.floor(low), Math.floor(high) + 1];
  const share = (/** @type {number} */ seconds) => (decade(seconds) - low) / (high - low);
  const bins = Array.from({ length: 45 }, () => ({ bar: 0, late: 0 }));
  for (const { seconds, late } of turns) bins[Math.floor(share(seconds) * bins.length)][late ? "late" : "bar"]++;

  const svg = chart(card, 125, "Move times against the limit");
  const tallest = Math.max(...bins.map((bin) => bin.bar + bin.late));
  bins.forEach((bin, i) => {
    let y = 90;
    for (const [kind, count] of Object.entries(bin).filter(([, count]) => count > 0)) {
      const height = Math.max(2, (70 * count) / tallest);
      const bar = plot(svg, "rect", { x: across(i / bins.length), y: (y -= height), width: 5, height, class: kind });
      plot(bar, "title", {}, plural(count, kind === "late" ? "late move" : "move"));
    }
  });
  const x = across(share(limit));
  plot(svg, "line", { x1: across(0), x2: across(1), y1: 90, y2: 90, class: "axis" });
  plot(svg, "line", { x1: x, x2: x, y1: 14, y2: 90, class: "limit" });
  plot(svg, "text", { x: Math.min(Math.max(x, 50), 270), y: 7 }, `late after ${timeText(limit)}`);
  for (let power = low; power <= high; power++) plot(svg, "text", { x: across((power - low) / (high - low)), y: 100 }, timeText(+`1e${power}`));
  plot(svg, "text", { x: 160, y: 116 }, `times of ${plural(turns.length, "move")}, ${turns.filter((turn) => turn.late).length} late`);
}

// A card is drawn when it is first opened, as a class has too many moves to draw at once.
export function setUpCharts() {
  byId("players").querySelectorAll("details").forEach((card, i) => {
    const fill = () => {
      const { score, limit } = report.players[i];
      const turns = allGames.flatMap((game) => (game.players.includes(i) ? turnsOf(game).filter(({ ply }) => game.players[ply % 2] === i) : []));
      if (score) drawScore(card, score);
      else card.append(make("p", {}, "No score: none of its games counts."));
      if (turns.length > 0) drawTimes(card, turns, limit);
    };
    if (card.open) fill();
    else card.addEventListener("toggle", fill, { once: true });
  });
}
