import { need } from "../../../bitboard/view/calls.js";
import { notify } from "../../../bitboard/view/controls.js";
import { capital, make, plural } from "../../../bitboard/view/dom.js";
import { other } from "../../../bitboard/view/hex.js";
import { app, enter } from "../../../bitboard/view/shell.js";
import { movesTo } from "../../../bitboard/view/tree.js";
import { button, buttons, card, chips, sideDot, titleOf } from "../../../bitboard/view/widgets.js";
import { extend, gameFrom, lineText, positionOf, sizeName } from "./game.js";
import { reason } from "./parts.js";
import { proofWords } from "./why.js";

/** @typedef {import("../../../bitboard/view/board.js").Colour} Colour */
/** @typedef {import("../../../bitboard/view/tree.js").TreeNode} TreeNode */
/**
 * @typedef {object} Puzzle
 * @property {string} id
 * @property {number} grade
 * @property {number} width
 * @property {number} height
 * @property {Colour} turn
 * @property {string[]} black
 * @property {string[]} white
 * @property {string} answer
 * @property {number} moves before it, in a player's game
 * @property {boolean} missed in that game
 * @property {string} [source] that game's title
 */
/** @typedef {{wins: boolean, connected: boolean, move?: string, cells: string[], tried: string}} Reply */
/** @typedef {{puzzle: Puzzle, tree: import("../../../bitboard/view/tree.js").Tree, replies: Map<TreeNode, Reply>, tried?: string, told?: boolean}} Attempt */

/** @type {{wanted?: string, attempt?: Attempt, builtIn?: Puzzle[], search?: {game: string, source: string}}} */
const practice = {};

/** @returns {Record<string, "solved" | "missed" | "learnt">} by puzzle; one that was missed and then solved is learnt */
const results = () => app.store.get("results") ?? {};

/** @returns {Puzzle[]} */
const ownPuzzles = () => app.store.get("puzzles") ?? [];

const puzzleFilter = () => ({ set: "all", size: "any", grade: "1", ...app.store.get("filter") });

function chosenPuzzles() {
  const { set, size, grade } = puzzleFilter();
  if (set === "own") return ownPuzzles();
  return (practice.builtIn ?? []).filter((puzzle) => ["any", `${puzzle.width}`].includes(size) && ["any", `${puzzle.grade}`].includes(grade));
}

/** @param {Puzzle | undefined} puzzle */
function pose(puzzle) {
  const stones = puzzle && Object.fromEntries([...puzzle.black.map((cell) => [cell, "black"]), ...puzzle.white.map((cell) => [cell, "white"])]);
  practice.attempt = puzzle && { puzzle, tree: gameFrom({ ...puzzle, stones }), replies: new Map() };
}

// New puzzles come first, and then those that were missed.
function poseNext() {
  const all = chosenPuzzles(), known = results(), now = all.findIndex(({ id }) => id === practice.attempt?.puzzle.id);
  const round = [...all.slice(now + 1), ...all.slice(0, now + 1)];
  pose(round.find(({ id }) => !known[id]) ?? round.find(({ id }) => known[id] === "missed") ?? round[0]);
}

/** @param {string} id @param {boolean} right */
function score(id, right) {
  const known = results(), was = known[id];
  app.store.set("results", { ...known, [id]: !right ? (was ?? "missed") : was === "missed" ? "learnt" : (was ?? "solved") });
}

/** Looks for puzzles in the game that is open. */
export function findPuzzles() {
  practice.search = { game: lineText(app.game.end), source: titleOf(app.game) };
  enter("puzzles");
}

/** @param {{game: string, source: string}} search */
function searchProgress({ game, source }) {
  const answer = need("find", { game }, (/** @type {{puzzles: Puzzle[]}} */ { puzzles }) => {
    const found = puzzles.map((puzzle) => ({ ...puzzle, source })), ids = found.map(({ id }) => id);
    practice.search = undefined;
    notify(found.length > 0 ? `This game has ${plural(found.length, "puzzle")}.` : "The solver found no position in this game where exactly one move wins.");
    if (found.length === 0) return;
    app.store.set("puzzles", [...ownPuzzles().filter(({ id }) => !ids.includes(id)), ...found]);
    app.store.set("filter", { ...puzzleFilter(), set: "own" });
    pose(found.find(({ missed }) => missed) ?? found[0]);
  });
  if (answer.error) practice.search = undefined;
  return make("p", { id: "searching" }, `Looking for puzzles, back from the end of the game… ${answer.value?.moves ? `move ${answer.value.moves}` : ""}`);
}

function choiceCard() {
  const filter = puzzleFilter(), all = chosenPuzzles(), known = results();
  const set = (/** @type {string} */ key) => (/** @type {string} */ value) => {
    app.store.set("filter", { ...filter, [key]: value });
    practice.attempt = undefined;
  };
  const values = (/** @type {"width" | "grade"} */ key) => ["any", ...[...new Set(practice.builtIn?.map((puzzle) => puzzle[key]))].sort((a, b) => a - b).map(String)];
  const count = (/** @type {string[]} */ ...kinds) => all.filter(({ id }) => kinds.includes(known[id])).length;
  return card("Choose", "",
    chips("Puzzles", { all: "Built in", own: "From your games" }, filter.set, set("set")),
    filter.set !== "own" && chips("Size", values("width"), filter.size, set("size")),
    filter.set !== "own" && chips("Grade, from easy to hard", values("grade"), filter.grade, set("grade")),
    make("p", { id: "progress" }, `${count("solved", "learnt")} of ${all.length} solved, ${count("solved")} at the first try.`),
    make("progress", { value: count("solved", "learnt"), max: all.length || 1, "aria-label": "Solved" }),
    practice.search ? searchProgress(practice.search)
      : filter.set === "own" && buttons(button("find", "Find puzzles in the open game", app.game.line.length > 1 && findPuzzles)));
}

/** Asks the engine to answer the try that has been made. @param {Attempt} attempt @param {string} tried */
function answerTry(attempt, tried) {
  const { tree, puzzle, replies } = attempt;
  const { error } = need("try", { game: lineText(tree.at), move: tried }, (/** @type {Reply} */ reply) => {
    if (tree.at === tree.root) score(puzzle.id, reply.wins && !attempt.told);
    [tree.at, attempt.tried] = [extend(tree.at, reply.move ? [tried, reply.move] : [tried]), undefined];
    replies.set(tree.at, { ...reply, tried });
    tree.promote(tree.at);
  });
  if (error) attempt.tried = undefined;
}

/** @param {Attempt} attempt @returns {import("../../../bitboard/view/shell.js").Drawing} */
function drawAttempt(attempt) {
  const { puzzle, tree, replies, tried, told } = attempt, { at } = tree, reply = replies.get(at), over = app.rules.result(at);
  const [mover, opponent] = [capital(puzzle.turn), capital(other(puzzle.turn))], first = movesTo(at).length <= 2;
  const act = (/** @type {() => unknown} */ change) => () => {
    change();
    app.render();
  };
  const back = at.parent && act(() => Object.assign(attempt, { tried: undefined }) && (tree.at = (reply?.move ? at.parent?.parent : at.parent) ?? tree.root));
  const tell = act(() => Object.assign(attempt, { tried: puzzle.answer, told: true }) && (tree.at = tree.root));
  if (tried) answerTry(attempt, tried);

  /** @type {import("../../../bitboard/view/dom.js").Child[]} */
  let status = [sideDot(puzzle.turn), make("b", {}, `${mover} to play and win`)];
  let words = "Exactly one move wins.";
  if (reply?.wins) {
    status = [make("b", { class: "good" }, first && !told ? "✓ Solved." : "✓"), ` ${reply.tried} ${first ? "is the only win" : "keeps the win"}.`];
    words = `${opponent}'s longest resistance is ${reply.move}. ${reply.connected ? `${mover} is connected, and only has to answer.` : "Play on to finish it."}`;
  } else if (reply) {
    status = [make("b", { class: "bad" }, "✗"), ` ${reply.tried} loses to ${reply.move}.`];
    words = "Take it back, or play on to see why.";
  }
  const view = app.rules.view(at), cells = !tried && !over && reply ? reply.cells.filter((cell) => !view.stones[cell]) : [];
  return {
    view: tried ? { ...view, stones: { ...view.stones, [tried]: puzzle.turn }, last: tried } : { ...view, ghost: over ? undefined : puzzle.turn, zones: { proof: cells } },
    status: tried ? [`Proving ${tried}…`] : status,
    ways: { U: back, N: act(poseNext) },
    actions: [button("take-back", "Take back", back, "wide"), button("next", "Next puzzle", act(poseNext), reply?.wins ? "wide primary" : "wide")],
    pick: (cell) => tried || over || positionOf(at).stones[cell] || act(() => (attempt.tried = cell))(),
    panel: [card(`${sizeName(puzzle)}, grade ${puzzle.grade}`, results()[puzzle.id] === "learnt" ? "solved after a miss" : results()[puzzle.id],
      puzzle.source && make("p", { class: "key" }, `From ${puzzle.source}, at move ${puzzle.moves + 1}. ${puzzle.missed ? "The win was missed in the game." : ""}`),
      make("p", { id: "advice" }, over?.words ?? words),
      reply && cells.length > 0 && reason("proof", proofWords(reply.wins ? puzzle.turn : other(puzzle.turn))),
      buttons(button("answer", "Show the answer", tell, "reveals"), button("to-study", "Study it", () => {
        pose(puzzle);
        enter("study", tree);
      })))],
  };
}

/** @type {import("../../../bitboard/view/shell.js").Screen} */
export const puzzlesScreen = {
  title: "Puzzles",
  ownAddress: true,
  enter: ([id]) => (practice.wanted = id),
  draw() {
    practice.builtIn ??= need("puzzles", {}).value;
    if (practice.builtIn && practice.wanted) {
      const named = [...ownPuzzles(), ...practice.builtIn].find(({ id }) => id === practice.wanted);
      if (!named) notify("There is no puzzle of the name in the address.", true);
      else if (named.id !== practice.attempt?.puzzle.id) pose(named);
      practice.wanted = undefined;
    }
    if (practice.builtIn && !practice.attempt) poseNext();
    const { attempt, wanted, builtIn } = practice;
    const drawing = attempt ? drawAttempt(attempt) : { view: app.rules.view(app.game.at), preview: true, panel: [null], status: [builtIn && "There are no such puzzles yet."] };
    return { ...drawing, panel: [...drawing.panel, choiceCard()], address: wanted ?? attempt?.puzzle.id ?? "" };
  },
};
