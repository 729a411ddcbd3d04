// The reasons that a player can check on the board, each with its explanation.
import { need } from "../../../bitboard/view/calls.js";
import { capital, make } from "../../../bitboard/view/dom.js";
import { other } from "../../../bitboard/view/hex.js";
import { app } from "../../../bitboard/view/shell.js";
import { buttons, card } from "../../../bitboard/view/widgets.js";
import { reason } from "./parts.js";

/** @typedef {import("../../../bitboard/view/board.js").Colour} Colour */
/**
 * @typedef {object} Why
 * @property {string[]} dead
 * @property {string[]} black captured by that player
 * @property {string[]} white
 * @property {string[]} [mustPlay] if there is a threat
 * @property {{player: Colour, edge: string, group: string[], carrier: string[]}[]} links
 * @property {Colour} [winner]
 * @property {string[]} [proof]
 */

const TOPICS = { proof: "Proof", inferior: "Dead cells", must: "Must-play", links: "Edge links" };

/** @param {Colour} winner */
export const proofWords = (winner) => `${capital(winner)} wins inside these cells, even if ${capital(other(winner))} is given all the others.`;

/** @param {Why} why @param {Record<string, boolean>} shown @param {Colour} turn @param {boolean} proved @returns {[string, string[], string][]} each zone's kind, cells and explanation */
function zonesOf(why, shown, turn, proved) {
  const carriers = (/** @type {Colour} */ colour) => [...new Set(why.links.flatMap(({ player, carrier }) => (player === colour ? carrier : [])))];
  const [mover, opponent] = [capital(turn), capital(other(turn))];
  /** @type {Record<string, [string, string[], string][]>} */
  const zones = {
    proof: why.winner ? [["proof", why.proof ?? [], proofWords(why.winner)]] : proved ? [["proof", [], "The result is proved, but the solver cannot list the proof's cells in a second."]] : [],
    must: [["must", why.mustPlay ?? [], !why.mustPlay ? `${opponent} has no threat to connect that the engine sees, so no region is forced.`
      : why.mustPlay.length > 0 ? `${opponent} threatens to connect. If any move saves ${mover}, one of these does.` : `No move stops all of ${opponent}'s connections.`]],
    inferior: [
      ["dead", why.dead, why.dead.length > 0 ? "Dead: a stone here helps neither player." : "No cell is dead."],
      ["captured-black", why.black, "Captured: Black can answer any move here, so these count as Black's."],
      ["captured-white", why.white, "Captured: White can answer any move here, so these count as White's."],
    ],
    links: [
      ["carrier-black", carriers("black"), "A group with a line cannot be cut from that edge: its player answers on the dots."],
      ["carrier-white", carriers("white"), ""],
    ],
  };
  return Object.keys(zones).flatMap((topic) => (shown[topic] ? zones[topic] : []));
}

/** @param {object} request @param {import("../../../bitboard/view/hex.js").Position} position @param {boolean} over @param {boolean} proved */
export function explain(request, { turn }, over, proved) {
  /** @type {Record<string, boolean>} */
  const shown = { proof: true, ...app.store.get("why") };
  const plain = shown.inferior || shown.must || shown.links;
  /** @type {Why | undefined} */
  const first = !over && plain ? need("why", request).value : undefined;
  /** @type {Why | undefined} */
  const why = (!over && shown.proof && proved ? need("why", { ...request, proof: true }).value : undefined) ?? first;
  const zones = why ? zonesOf(why, shown, turn, proved && why !== first) : [];
  const toggle = (/** @type {string} */ topic) => () => {
    app.store.set("why", { ...shown, [topic]: !shown[topic] });
    app.render();
  };
  return {
    view: { zones: Object.fromEntries(zones.map(([kind, cells]) => [kind, cells])), links: shown.links ? why?.links : [] },
    card: card("Show why", "",
      buttons(...Object.entries(TOPICS).map(([topic, text]) => make("button", { class: "topic", id: `why-${topic}`, "aria-pressed": String(Boolean(shown[topic])), onclick: toggle(topic) }, text))),
      ...zones.filter(([kind, cells, words]) => words && (cells.length > 0 || !kind.startsWith("captured"))).map(([kind, , words]) => reason(kind, words))),
  };
}
