// The address holds the page's state. "#12" is the game after move 12, and "#12/e7,f5" has those two
// moves in its place. It names them all, as another review of the game may expect another line.
import { HexBoard } from "../../../bitboard/view/board.js";
import { bindKeys, copyLink, follow, notify, reveal, stepButtons } from "../../../bitboard/view/controls.js";
import { byId, capital, make, morph } from "../../../bitboard/view/dom.js";
import { showGraph } from "../../../bitboard/view/graph.js";
import { after, hexView, isLegal, lineView } from "../../../bitboard/view/hex.js";
import { SIGNS, graphPoints, linkMoves, markedWords, odds, verdictView, verdictWords } from "../../../bitboard/view/verdict.js";

/** @typedef {import("../../../bitboard/view/verdict.js").Verdict & {board: {width: number, height: number, black: string[], white: string[]}}} Move */
/** @typedef {{number: number, move?: Move, line?: string[], choice?: import("../../../bitboard/view/verdict.js").Choice, fault?: string}} State */

/** @type {{moves: Move[], summary: string[], thresholds: number[]}} */
// @ts-expect-error: page.go defines it
const { moves, summary, thresholds } = review;
const first = moves[0].number - 1, last = first + moves.length;
const marked = moves.filter((move) => move.mark);
const SHOWN_LINE = 8;
const board = new HexBoard(byId("board"));

/** The move that was played and the others, the engine's choice first. @param {Move} move */
function choicesOf(move) {
  const choices = move.candidates.toSpliced(move.better ? 1 : 0, 0, { move: move.move, chance: move.after, pv: [move.move, ...move.reply] });
  return choices.map((choice) => ({ ...choice, pv: choice.pv.slice(0, SHOWN_LINE) }));
}

/** @param {Move} move @returns {import("../../../bitboard/view/hex.js").Position} */
const before = ({ board: { width, height, black, white }, player }) =>
  ({ width, height, turn: player, stones: Object.fromEntries([...black.map((cell) => [cell, "black"]), ...white.map((cell) => [cell, "white"])]) });

/** @param {number} number @param {string[]} line */
const addressOf = (number, line = []) => `#${number}${line.length > 0 ? "/" : ""}${line}`;

/** @returns {State} */
function state() {
  const [wanted, names, steps] = location.hash.slice(1).replace(/%2C/gi, ",").split("/"), number = wanted ? +wanted : first;
  if (!/^\d*$/.test(wanted) || number < first || number > last) return { number: first, fault: `this review has only the moves from ${first + 1} to ${last}` };
  const move = moves[number - first - 1];
  if (!names) return { number, move };
  // A link may also give a line's first move, and a count of steps.
  const counted = steps && move && choicesOf(move).find((choice) => choice.move === names)?.pv;
  const line = counted ? counted.slice(0, parseInt(steps)) : names.split(",");
  let position = move && before(move);
  const legal = move && line.every((name) => isLegal(position, name) && (position = after(position, name)));
  if (!legal || (steps && `${line.length}` !== steps)) return { number, move, fault: `move ${number} has no such line` };
  return { number, move, line, choice: choicesOf(move).find(({ pv }) => line.every((name, i) => name === pv[i])) };
}

/** @param {State} now */
function showBoard({ move, line }) {
  if (!move) board.show(hexView(before(moves[0])));
  else board.show(line ? lineView(before(move), line) : { ...hexView(after(before(move), move.move)), ...verdictView(move) });
  for (const cell of byId("board").querySelectorAll("[data-cell]")) cell.classList.toggle("offered", Boolean(board.view.marks?.[cell.getAttribute("data-cell") ?? ""]?.class));
}

/** @param {State} now */
function describe({ number, move, line, choice }) {
  if (!move) {
    const onward = marked.length > 0 ? make("a", { href: `#${marked[0].number}` }, "Go to the first marked move") : "No move is marked";
    return [...sentence(summary[0]), make("br"), onward, "."];
  }
  if (line) {
    const opening = line[0] === move.move ? `The line after move ${number}, ${line[0]}` : `${line[0]} in place of move ${number}`;
    const rest = choice ? `: step ${line.length} of ${choice.pv.length}. ${capital(move.player)}'s chance: ${odds(choice.chance)}. ` : ". This line is the link's, and not this review's. ";
    return [opening + rest, make("a", { href: `#${number}` }, "Return to the game"), "."];
  }
  return [...verdictWords(move), ...(move.better ? ["Better is ", make("a", { href: addressOf(number, [move.better]) }, move.better), "."] : [move.chosen && "This is the engine's choice."])];
}

/** @param {string} text */
const sentence = (text) => linkMoves(text, (number, words) => make("a", { href: `#${number}` }, words));

/** @param {State} now */
function showLists({ number, move, line }) {
  const link = (/** @type {string} */ href, /** @type {import("../../../bitboard/view/dom.js").Child[]} */ ...words) =>
    make("a", { href, class: "move", "aria-current": [addressOf(number), addressOf(number, line)].includes(href) && "step" }, ...words);
  morph(byId("candidates"), !move ? [] : [
    make("thead", {}, make("tr", {}, ...["move", `${capital(move.player)}'s chance`, "line"].map((title) => make("th", {}, title)))),
    make("tbody", {}, ...choicesOf(move).map(({ move: name, chance, pv }) => make("tr", {},
      make("td", {}, name === move.move ? make("b", {}, `${name} (played)`) : name), make("td", {}, odds(chance)),
      make("td", {}, ...pv.map((step, i) => link(addressOf(number, pv.slice(0, i + 1)), step)))))),
  ]);
  morph(byId("marked"), marked.map((each) => make("li", {}, link(`#${each.number}`, ...markedWords(each)))));
  morph(byId("moves"), moves.map((each) => link(`#${each.number}`, `${each.number}. `, each.mark ? make("b", { class: each.mark }, each.move + SIGNS[each.mark]) : each.move)));
  for (const id of ["moves", "marked"]) follow(byId(id));
}

// Steps replace the address, so that the browser's Back button undoes only jumps.
/** @returns {import("../../../bitboard/view/controls.js").Ways} */
function ways() {
  const { number, move, line, choice } = state();
  const to = (/** @type {number | undefined} */ target, /** @type {string[]} */ along = []) =>
    target !== undefined && target >= first && target <= last && addressOf(target, along) !== addressOf(number, line) && (() => {
      history.replaceState(null, "", addressOf(target, along));
      show();
    });
  return {
    earlier: to(marked.findLast((each) => each.number < number)?.number),
    first: to(first),
    back: line ? to(number, line.slice(0, -1)) : to(number - 1),
    forward: line ? choice && to(number, choice.pv.slice(0, line.length + 1)) : to(number + 1),
    last: to(last),
    later: to(marked.find((each) => each.number > number)?.number),
    B: move?.better ? to(number, [move.better]) : undefined,
    Escape: to(number),
  };
}

/** @param {string} address */
function jump(address) {
  location.hash = address;
  reveal(byId("game"));
}

function show() {
  const now = state();
  if (now.fault) notify(`The link ${location.hash.slice(0, 60)} cannot be followed: ${now.fault}.`, true);
  else if (byId("notice").matches(".problem")) notify("");
  if (now.line && location.hash !== addressOf(now.number, now.line)) history.replaceState(null, "", addressOf(now.number, now.line));
  showBoard(now);
  showLists(now);
  showGraph(byId("graph"), { first, last, now: now.number, points: graphPoints(moves), pick: (number) => jump(`#${number}`) });
  morph(byId("status"), describe(now));
  morph(byId("controls"), stepButtons(ways()));
}

byId("board").onclick = ({ target }) => {
  if (target instanceof SVGElement && target.matches(".offered")) jump(`#${state().number}/${target.dataset.cell}`);
};
byId("panel").onclick = ({ target }) => target instanceof Element && target.closest("a") ? reveal(byId("game")) : undefined;
byId("copy").onclick = () => copyLink(location.href);
byId("summary").append(...summary.map((text) => make("p", {}, ...sentence(text))));
byId("legend").textContent = `An inaccuracy (?!, a circle on the graph) loses ${thresholds[0]} percentage points of the player's chance, a mistake (?, a triangle) ${thresholds[1]} ` +
  `and a blunder (??, a diamond) ${thresholds[2]}. A proved blunder turns a proved win into a proved loss.`;

bindKeys(ways);
addEventListener("hashchange", () => {
  show();
  reveal(byId("game"));
});
addEventListener("resize", show);
show();
