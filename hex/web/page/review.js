import { need } from "../../../bitboard/view/calls.js";
import { byId, draw, make } from "../../../bitboard/view/dom.js";
import { showGraph } from "../../../bitboard/view/graph.js";
import { showOpener } from "../../../bitboard/view/library.js";
import { app, enter, visit } from "../../../bitboard/view/shell.js";
import { endOf, movesTo, pathTo } from "../../../bitboard/view/tree.js";
import { SIGNS, graphPoints, linkMoves, markedWords, verdictView, verdictWords } from "../../../bitboard/view/verdict.js";
import { button, buttons, card, lineList, lineWays, standing, titleOf } from "../../../bitboard/view/widgets.js";
import { extend, lineText } from "./game.js";
import { findPuzzles } from "./puzzles.js";
import { drawRetry, retry, startRetry } from "./retry.js";

/** @typedef {import("../../../bitboard/view/verdict.js").Verdict} Verdict */
/** @typedef {import("../../../bitboard/view/tree.js").TreeNode} TreeNode */
/** @typedef {{review: {moves: Verdict[], summary: string[], complete: boolean}, done: number, thresholds: number[], game: string, swap: boolean}} Reviewed */

const USUAL_SECONDS = 30, DEEP_SECONDS = 120;

/** @type {{id: string, request: {game: string, swap: boolean, seconds: number}} | undefined} the review under way */
let running;
/** @type {{id: string, reviewed?: Reviewed}} the last one, so that it is not read from the store for every drawing */
let latest = { id: "" };

/** @param {number} seconds */
function startReview(seconds) {
  const { game } = app, whole = game.end === endOf(game.root);
  running = { id: game.id, request: { game: lineText(game.end, ...(whole ? ["RE"] : [])), swap: game.swap, seconds } };
}

/** A review goes on while its game is studied. */
export function keepReviewing() {
  if (running?.id !== app.game.id) running = undefined;
  if (!running) return;
  const { id, request } = running, { swap } = request, game = request.game.replace(/RE\[(?:\\.|[^\]])*\]/, "");
  const answer = need("review", request, (value) => {
    [running, latest] = [undefined, { id, reviewed: { ...value, game, swap } }];
    app.store.set(`review/${id}`, latest.reviewed);
  });
  if (answer.value) latest = { id, reviewed: { ...answer.value, game, swap } };
  if (answer.error) running = undefined;
}

/** @returns {Reviewed | undefined} the game's review, if the game still starts with its moves */
function currentReview() {
  const { id, end } = app.game;
  if (latest.id !== id) latest = { id, reviewed: app.store.get(`review/${id}`) };
  const { reviewed } = latest;
  return reviewed && lineText(end).startsWith(reviewed.game.slice(0, -1)) ? reviewed : undefined;
}

/** @type {{key: unknown[], badges: Map<TreeNode, {class: string, label: string}>}} */
let badgesOf = { key: [], badges: new Map() };

/** @param {TreeNode} node */
export function reviewBadges(node) {
  const { game } = app, key = [game, game.changed, latest];
  if (key.some((part, i) => part !== badgesOf.key[i])) {
    const { line } = game, marked = currentReview()?.review.moves.filter(({ mark }) => mark) ?? [];
    badgesOf = { key, badges: new Map(marked.map(({ number, mark }) => [line[number], { class: mark, label: SIGNS[mark] }])) };
  }
  return badgesOf.badges.get(node);
}

/** @param {TreeNode} node @param {string[]} moves */
function studyFrom(node, moves) {
  extend(node, moves);
  Object.assign(app.game, { at: extend(node, moves.slice(0, 1)), changed: Date.now() });
  enter("study");
}

/** @param {Verdict | undefined} verdict @param {Verdict[]} marked */
function verdictText(verdict, marked) {
  if (!verdict) return make("div", { id: "verdict" }, make("p", {}, marked.length > 0 ? "Step through the game, or choose a marked move." : "Step through the game."));
  const { number, better, candidates, chosen, mark } = verdict;
  const showBetter = () => studyFrom(app.game.line[number].parent ?? app.game.root, candidates[0].pv);
  return make("div", { id: "verdict" }, make("p", {}, ...verdictWords(verdict),
    ...(better ? ["Better is ", make("button", { id: "better", class: "link-like", onclick: showBetter }, better), "."] : [chosen && "This is the engine's choice."])),
  mark && button("try-again", "Try again", () => startRetry(verdict), "primary reveals"));
}

/** @param {Reviewed | undefined} reviewed @param {Verdict[]} marked */
function overview(reviewed, marked) {
  const go = (/** @type {number} */ number) => () => visit(app.game.line[number] ?? app.game.end);
  const again = (/** @type {number | undefined} */ seconds) => () => {
    if (seconds) startReview(seconds);
    else [running, latest] = [undefined, { ...latest, reviewed: app.store.get(`review/${latest.id}`) ?? latest.reviewed }];
    app.render();
  };
  const item = (/** @type {Verdict} */ verdict) => make("li", {},
    make("button", { class: "move", "aria-current": app.game.line[verdict.number] === app.game.at && "step", onclick: go(verdict.number) }, ...markedWords(verdict)),
    make("button", { class: "reveals", onclick: () => startRetry(verdict) }, "Try again"));
  const stopped = !running && !reviewed?.review.complete;
  return card("Summary", "",
    make("div", { id: "summary" }, ...(stopped ? ["The review was stopped."] : (reviewed?.review.summary ?? [])).map((sentence) =>
      make("p", {}, ...linkMoves(sentence.replace("give -swap", "say so under Study"), (number, words) => make("button", { class: "link-like", onclick: go(number) }, words))))),
    make("ul", { id: "marked" }, ...marked.map(item)),
    running ? buttons(button("stop", "Stop", again(undefined)))
      : buttons(button("again", stopped ? "Review" : "Look deeper", again(stopped ? USUAL_SECONDS : DEEP_SECONDS)), button("find", "Find its puzzles", findPuzzles)));
}

/** @type {import("../../../bitboard/view/shell.js").Screen} */
export const reviewScreen = {
  title: "Review",
  enter() {
    const { game } = app, reviewed = currentReview();
    retry.verdict = undefined;
    const fits = reviewed?.review.complete && reviewed.review.moves.length === game.line.length - 1 && reviewed.swap === game.swap;
    if (!fits && running?.id !== game.id && game.line.length > 1) startReview(USUAL_SECONDS);
  },
  draw() {
    const { game, rules } = app, { line } = game;
    game.at = pathTo(game.at).findLast((node) => line.includes(node)) ?? line[0];
    if (line.length < 2) {
      const words = make("p", {}, "A review finds where a game was lost, and what was better. Play a game first, or open one.");
      return { view: rules.view(game.at), status: standing(game.at), preview: true, panel: [card("Review", "", words, buttons(button("open", "Open…", showOpener, "primary")))] };
    }
    keepReviewing();
    const reviewed = currentReview(), verdicts = reviewed?.review.moves ?? [], marked = verdicts.filter(({ mark }) => mark);
    if (retry.verdict && reviewed) return drawRetry(retry.verdict, marked, reviewed.thresholds[0]);
    const now = movesTo(game.at).length, verdict = verdicts.find(({ number }) => number === now);
    const shown = verdict && verdictView(verdict), to = (/** @type {Verdict | undefined} */ target) => target && (() => visit(line[target.number]));
    return {
      view: { ...rules.view(game.at), ...shown },
      status: standing(game.at),
      ways: { earlier: to(marked.findLast(({ number }) => number < now)), ...lineWays(), later: to(marked.find(({ number }) => number > now)), T: Boolean(verdict?.mark) && (() => verdict && startRetry(verdict)) },
      // A disc is a move in place of the last one. Any other cell is a move after it.
      pick(cell) {
        const choice = shown?.marks[cell] && verdict?.candidates.find(({ move }) => move === cell);
        if (choice) studyFrom(game.at.parent ?? game.root, choice.pv);
        else if (!rules.view(game.at).stones[cell]) studyFrom(game.at, [cell]);
      },
      panel: [
        card("Black's chance", titleOf(game), draw("svg", { id: "graph", role: "img", "aria-label": "Black's chance of winning after each move" }),
          running && make("progress", { value: reviewed?.review.complete ? 0 : (reviewed?.done ?? 0), "aria-label": "The review's progress" }), verdictText(verdict, marked)),
        overview(reviewed, marked),
        card("Moves", "", lineList(reviewBadges)),
      ],
      drawn: () => showGraph(byId("graph"), { first: 0, last: line.length - 1, now, points: graphPoints(verdicts), pick: (number) => visit(line[number]) }),
    };
  },
};
