import { copyLink, download, follow, reveal, stepButtons } from "../../../bitboard/view/controls.js";
import { byId, make, morph } from "../../../bitboard/view/dom.js";
import { rules } from "./boards.js";
import { FAULTS, address, addressWith, movesOf, placeOf, playerOf, timeText, turnsOf } from "./common.js";

/** @typedef {import("./common.js").Game} Game */

/** @param {Game} game @param {number} side */
const speaksTournament = (game, side) => playerOf(game, side).proto === "tournament";

const [slider, leaning] = ["ply", "leaning"].map((id) => /** @type {HTMLInputElement} */ (byId(id)));

/** @type {{game: Game, moves: string[], tournament: boolean, turns: import("./common.js").Turn[], ply: number}} the game on the board */
let shown;

/** @param {Game} game @returns {string | undefined} what is wrong with the address's move */
export function showGame(game) {
  const [moves, view] = [movesOf(game), address().get("view")];
  const tournament = view ? view === "tournament" : speaksTournament(game, 0) && speaksTournament(game, 1);
  shown = { game, moves, tournament, turns: turnsOf(game), ply: 0 };

  const seat = (/** @type {number} */ side) => `${playerOf(game, side).name} (${[...new Set([[], moves].map((known) => rules.colour(known, side)))].join(", then ")})`;
  byId("heading").textContent = `${seat(0)} against ${seat(1)}, ${placeOf(game)}`;
  slider.max = `${moves.length}`;
  if (leaning) leaning.checked = tournament;
  const wanted = address().get("move") ?? `${moves.length}`, known = /^\d+$/.test(wanted) && +wanted <= moves.length;
  showPly(known ? +wanted : Infinity);
  return known ? undefined : `the game has no move ${wanted}`;
}

function showMoves() {
  const { game, moves, tournament, ply: now } = shown;
  const pick = (/** @type {number} */ ply) => () => {
    goTo(ply);
    reveal(byId("stage"));
  };
  morph(byId("moves"), moves.map((move, ply) => make("button", {
    class: game.late?.includes(ply) ? "move late" : "move", title: `Move ${ply + 1}`, "aria-current": ply + 1 === now && "step", onclick: pick(ply + 1),
  }, rules.moveName(game, move, tournament))));
  follow(byId("moves"));
}

/** @param {number} wanted */
function showPly(wanted) {
  const { game, moves, tournament } = shown;
  const ply = (shown.ply = Math.min(Math.max(wanted, 0), moves.length));
  const victory = rules.draw(game, moves.slice(0, ply), tournament);
  const [ending, output] = ply === moves.length ? describeEnding(victory) : [];
  slider.value = `${ply}`;
  byId("status").textContent = `Move ${ply} of ${moves.length}` + (ply > 0 ? `: ${describeMove(ply - 1)}` : "");
  byId("ending").textContent = ending ?? "";
  byId("output").textContent = output ?? "";
  showMoves();
  const to = (/** @type {number} */ target) => target !== ply && target >= 0 && target <= moves.length && (() => goTo(target));
  morph(byId("earlier-steps"), stepButtons({ first: to(0), back: to(ply - 1) }));
  morph(byId("later-steps"), stepButtons({ forward: to(ply + 1), last: to(moves.length) }));
}

// A move is named as its player named it, and as the board does if that differs.
/** @param {number} ply */
function describeMove(ply) {
  const { game, moves, tournament, turns } = shown;
  const [move, turn] = [moves[ply], turns.find((timed) => timed.ply === ply)];
  const [own, drawn] = [speaksTournament(game, ply % 2), tournament].map((form) => rules.moveName(game, move, form));
  const deed =
    {
      pass: turn?.late ? "forfeits the move" : "passes",
      "swap-pieces": "swaps, and takes over the stone, mirrored",
      "swap-sides": "swaps, and takes over black",
    }[move] ?? `plays ${own}${own === drawn ? "" : ` (${drawn} on this board)`}`;
  const timing = turn ? `${turn.late ? "late, after" : "in"} ${timeText(turn.seconds)}` : "from the opening";
  return `${playerOf(game, ply % 2).name} ${deed}, ${timing}`;
}

/** @param {string | undefined} victory @returns {string[]} a sentence, and any last output of a player that failed */
function describeEnding(victory) {
  const { game } = shown;
  if (game.winner < 0) return [`A ${game.reason}.`];
  const [winner, loser] = [game.winner, 1 - game.winner].map((side) => playerOf(game, side).name);
  if (victory) return [`${winner} ${victory}, and wins.`];
  if (!game.fault) return [`${game.reason}, so ${winner} wins.`];
  const outcome = game.bothLose ? `and ${winner} is broken too, so neither wins` : `so ${winner} wins`;
  return [`${loser} ${game.fault === "overrun" ? "" : `loses by ${game.fault === "illegal" ? "an" : "a"} `}${FAULTS[game.fault]}, ${outcome}.`, game.reason.replace("; its last output: ", "; its last output:\n")];
}

// Stepping replaces the address, so that Back leaves the game. Browsers limit how often
// that may be done, so a held key or a dragged slider writes only when it is let go.
function rememberPly() {
  history.replaceState(null, "", addressWith({ game: shown.game.name, move: shown.ply }));
}

/** @param {number} ply */
function goTo(ply) {
  showPly(ply);
  rememberPly();
}

/** The left and right arrows step wherever the focus is, unless they move a caret. @param {KeyboardEvent} event */
function stepOf({ key, target, altKey, metaKey }) {
  const typing = target instanceof Element && target.matches("[type=number]");
  return byId("replay").hidden || altKey || metaKey || typing ? undefined : { ArrowLeft: -1, ArrowRight: 1 }[key];
}

/** @param {(hash: string) => void} navigate */
export function setUpReplay(navigate) {
  slider.oninput = () => showPly(+slider.value);
  slider.onchange = rememberPly;
  document.onkeydown = (event) => {
    const step = stepOf(event);
    if (!step) return;
    event.preventDefault();
    showPly(shown.ply + step);
  };
  document.onkeyup = (event) => stepOf(event) && rememberPly();
  byId("notation").textContent = rules.key ?? "";
  byId("copy").onclick = () => {
    rememberPly();
    copyLink(location.href);
  };
  const { sgf } = rules;
  if (!sgf) return;
  byId("save").onclick = () => download(`game-${shown.game.name.replaceAll("/", "-")}.sgf`, sgf(shown.game, shown.moves));
  leaning.onchange = () => navigate(addressWith({ view: leaning.checked ? "tournament" : "htp" }));
}
