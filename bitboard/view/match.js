// A game against the engine.
import { need } from "./calls.js";
import { capital, make } from "./dom.js";
import { app, commit, enter } from "./shell.js";
import { grow, movesTo, pathTo, plyOf } from "./tree.js";
import { button, buttons, card, lineList, lineWays, sideDot, titleOf } from "./widgets.js";

/** @typedef {import("./board.js").Colour} Colour */
/** @typedef {import("./tree.js").TreeNode} TreeNode */

// The engine waits so many milliseconds, as an instant answer is easy to miss.
const PAUSE = 250;

/** @type {TreeNode | undefined} the position that a hint was asked for */
let hinted;

/** @param {import("./tree.js").Tree} game @param {string} colour black, white or random @param {string} level */
export function startMatch(game, colour, level) {
  const human = (colour === "random" ? Math.random() < 0.5 : colour === "black") ? "black" : "white";
  const engine = `bitply (${/\d/.test(level) ? "level " : ""}${level})`;
  Object.assign(game.root.properties, human === "black" ? { PB: ["You"], PW: [engine] } : { PB: [engine], PW: ["You"] });
  enter("play", Object.assign(game, { match: { human, level }, live: game.root }));
}

/** @param {TreeNode} node */
function comeTo(node) {
  app.game.promote((app.game.live = app.game.at = node));
  commit();
}

/** @param {string} move */
export const playInMatch = (move, player = app.rules.turn(app.game.end)) => comeTo(grow(app.game.end, player, move));

/**
 * @param {{human: Colour, level: string}} match
 * @param {() => void} newGame
 * @param {import("./dom.js").Child} advice for the person, on their turn
 * @returns {import("./shell.js").Drawing & {mine: boolean, hint?: string}} mine says that the person may move on the board
 */
export function drawMatch({ human, level }, newGame, advice) {
  const { game, rules } = app, { end } = game, result = rules.result(end), turn = rules.turn(end);
  if (!pathTo(end).includes(game.at)) game.at = end;
  const mine = !result && turn === human && game.at === end;
  const place = () => `${app.screen} ${app.game.id} ${movesTo(app.game.end)}`, asked = place(); // another tab may move first
  const answer = (/** @type {{move: string}} */ { move }) => setTimeout(() => place() === asked && playInMatch(move), PAUSE);
  if (!result && turn !== human) need("move", { ...rules.request(game, end), level }, answer);
  const hint = mine && hinted === end ? need("move", { ...rules.request(game, end), level: "best" }) : undefined;
  const own = pathTo(end).findLast((node) => plyOf(node)?.player === human)?.parent;
  const undo = own && (() => comeTo(own));
  const askHint = mine && (() => {
    hinted = end;
    app.render();
  });

  let status = [sideDot(turn), turn === human ? make("b", {}, "Your move") : "bitply is thinking…"];
  if (hint) status.push(hint.value ? `Hint: ${hint.value.move}` : "Looking for a hint…");
  if (game.at !== end) status = ["An earlier position. Step to the end to go on."];
  else if (result) status = [make("b", {}, result.winner ? (result.winner === human ? "You win. " : "bitply wins. ") : "", result.words)];
  const { first, back, forward, last } = lineWays();
  return {
    mine, hint: hint?.value?.move, status, view: rules.view(game.at),
    ways: { first, back, forward, last, U: undo, H: askHint },
    panel: [
      card(titleOf(game), rules.size(game),
        make("p", {}, sideDot(human), ` You play ${capital(human)}. `, !result && advice),
        result && buttons(button("to-review", "Review this game", () => enter("review"), "primary")),
        buttons(button("undo", "Undo", undo, "reveals"), !result && button("hint", "Hint", askHint, "reveals"),
          !result && button("resign", "Resign", () => playInMatch("resign", human)), button("new-game", "New game", newGame))),
      end.parent && card("Moves", "", lineList()),
    ],
  };
}
