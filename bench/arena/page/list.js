import { follow } from "../../../bitboard/view/controls.js";
import { byId, make, morph, plural } from "../../../bitboard/view/dom.js";
import { FAULTS, address, addressWith, allGames, placeOf, playerOf, report } from "./common.js";

/** @typedef {import("./common.js").Game} Game */

const PAGE_LENGTH = 30;
const filters = Object.fromEntries([...byId("filters").querySelectorAll("select, input")].map((field) => [field.getAttribute("name"), /** @type {HTMLSelectElement} */ (field)]));

/** @type {{games: Game[], current?: Game, first: number}} the games that pass the filters, and the first on the list's page */
const listed = { games: [], first: 0 };

/**
 * A result or a fault is the chosen player's. With no player chosen, a result is the first mover's and a fault anyone's.
 * @param {Game} game @param {Record<string, string>} wanted
 */
function passes(game, { player, against, result, fault, board, round }) {
  const names = [playerOf(game, 0).name, playerOf(game, 1).name];
  const sides = [0, 1].filter((side) => (!player || names[side] === player) && (!against || names[1 - side] === against));
  if (sides.length === 0 || (board && report.boards[game.board].name !== board) || (round && game.round !== +round)) return false;
  const winner = game.bothLose ? 1 - sides[0] : game.winner;
  if (result && winner !== { won: sides[0], lost: 1 - sides[0], drawn: -1 }[result]) return false;
  const own = sides.includes(1 - game.winner) ? game.fault : undefined;
  const late = game.late?.some((ply) => sides.includes(ply % 2));
  return !fault || fault === own || { any: own || late, late, none: !own && !late }[fault];
}

/** Each fault stands beside its player's name. @param {Game} game */
function listItem(game) {
  const row = (/** @type {number} */ side) => {
    const late = game.late?.filter((ply) => ply % 2 === side).length;
    const faults = [game.fault && side === 1 - game.winner && FAULTS[game.fault], late && plural(late, "late move")].filter(Boolean);
    const points = game.winner < 0 ? "½" : game.winner === side && !game.bothLose ? "1" : "0";
    return [make("span", {}, playerOf(game, side).name), make("mark", {}, faults.join(", ")), make("b", {}, points)];
  };
  return make("a", { href: addressWith({ game: game.name, move: "" }), "data-game": game.name, "aria-current": game === listed.current && "true" },
    ...row(0), ...row(1), make("small", {}, placeOf(game), game.repeats && `, a duplicate of ${game.repeats}`));
}

/** @param {number} first */
function showPage(first) {
  const games = listed.games.slice((listed.first = first), first + PAGE_LENGTH);
  const range = listed.games.length > PAGE_LENGTH ? `${first + 1} to ${first + games.length} of ` : "";
  byId("count").textContent = range + plural(listed.games.length, "game");
  byId("earlier").ariaDisabled = String(first === 0);
  byId("later").ariaDisabled = String(first + PAGE_LENGTH >= listed.games.length);
  morph(byId("list"), games.map(listItem));
  if (!games.some((game) => game === listed.current)) byId("list").scrollTop = 0;
  follow(byId("list"));
}

/** @returns {{game?: Game, problem?: string}} the game that the address names, or else the first that passes its filters */
export function showList() {
  const wanted = Object.fromEntries(address());
  for (const [name, filter] of Object.entries(filters)) filter.value = wanted[name] ?? "";
  const chosen = wanted.player || wanted.against;
  for (const option of filters.result.querySelectorAll("[value=won], [value=lost]")) option.textContent = `${chosen ? "player" : "first mover"} ${option.getAttribute("value")}`;
  byId("whose").textContent = chosen ? "The player's fault" : "Either player's fault";

  listed.games = allGames.filter((game) => passes(game, wanted));
  const named = listed.games.find((game) => game.name === wanted.game);
  listed.current = wanted.game ? named : listed.games[0];
  showPage(named ? PAGE_LENGTH * Math.floor(listed.games.indexOf(named) / PAGE_LENGTH) : 0);
  const unknown = Object.keys(wanted).find((key) => !["game", "move", "view"].includes(key) && filters[key]?.value !== wanted[key]);
  return { game: listed.current, problem: unknown ? `there is no ${unknown} ${wanted[unknown]}` : wanted.game && !named ? `game ${wanted.game} is not in the list` : undefined };
}

/** @param {(hash: string) => void} navigate */
export function setUpList(navigate) {
  const names = report.players.map((player) => player.name).sort(new Intl.Collator("en", { numeric: true }).compare);
  const offer = (/** @type {Element} */ select, /** @type {string[]} */ values) => select.append(...values.map((value) => new Option(value, value)));
  offer(filters.player, names);
  offer(filters.against, names);
  offer(filters.board, report.boards.map((board) => board.name));
  filters.board.parentElement?.toggleAttribute("hidden", report.boards.length === 1);
  for (const [name, filter] of Object.entries(filters)) filter.onchange = () => navigate(addressWith({ [name]: filter.value, game: "", move: "" }));
  byId("filters").onsubmit = (event) => event.preventDefault();
  byId("earlier").onclick = () => listed.first > 0 && showPage(listed.first - PAGE_LENGTH);
  byId("later").onclick = () => listed.first + PAGE_LENGTH < listed.games.length && showPage(listed.first + PAGE_LENGTH);
}
