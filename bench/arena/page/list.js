
const pageLength = 30;
const filters = byId("filters").elements;

// listed is the games that pass the filters, and the first of them on the list's page.
let listed;

const placeOf = (game) =>
  /^\d+$/.test(game.name) ? `game ${game.name}, round ${game.round}` : `${report.boards[game.board].name}, round ${game.round}`;

// A result or a fault is the chosen player's. With no player chosen, a result is the first mover's and a fault anyone's.
function passes(game, { player, against, result, fault, board, round }) {
  const names = [playerOf(game, 0).name, playerOf(game, 1).name];
  const sides = [0, 1].filter((side) => (!player || names[side] === player) && (!against || names[1 - side] === against));
  if (sides.length === 0 || (board && report.boards[game.board].name !== board) || (round && game.round !== +round)) return false;
  const winner = game.bothLose ? 1 - sides[0] : game.winner;
  if (result && winner !== { won: sides[0], lost: 1 - sides[0], drawn: -1 }[result]) return false;
  const own = sides.includes(1 - game.winner) ? game.fault : undefined;
  const late = game.late?.some((ply) => sides.includes(ply % 2));
  return !fault || { any: own || late, late, none: !own && !late, [own]: true }[fault];
}

function listItem(game) {
  const points = (side) => (game.winner < 0 ? "½" : game.winner === side && !game.bothLose ? "1" : "0");
  const marks = [game.fault && `lost by ${faultNames[game.fault]}`, game.late && plural(game.late.length, "late move")].filter(Boolean);
  const item = make(
    "a",
    { href: addressWith({ game: game.name, move: "" }) },
    ...[0, 1].flatMap((side) => [make("span", {}, playerOf(game, side).name), make("b", {}, points(side))]),
    make("small", {}, placeOf(game), game.repeats ? `, a duplicate of ${game.repeats}` : "", " ", make("mark", {}, marks.join(", "))),
  );
  item.dataset.game = game.name;
  return item;
}

function showPage(first) {
  const games = listed.games.slice((listed.first = first), first + pageLength);
  const range = listed.games.length > pageLength ? `${first + 1} to ${first + games.length} of ` : "";
  byId("count").textContent = range + plural(listed.games.length, "game") + listed.remark;
  byId("earlier").disabled = first === 0;
  byId("later").disabled = first + pageLength >= listed.games.length;
  byId("list").replaceChildren(...games.map(listItem));
  const current = byId("list").children[games.indexOf(listed.current)];
  markCurrent(byId("list"), current);
  byId("list").scrollTop = current ? current.offsetTop - byId("list").clientHeight / 2 : 0;
}

/** @returns {object | undefined} the game that the address names, or else the first that passes its filters */
function showList() {
  const wanted = Object.fromEntries(address());
  for (const filter of filters) filter.value = wanted[filter.name] ?? "";
  const whose = wanted.player || wanted.against ? "player" : "first mover";
  for (const option of filters.result.querySelectorAll("[value=won], [value=lost]")) option.textContent = `${whose} ${option.value}`;

  const games = report.games.filter((game) => passes(game, wanted));
  const named = games.find((game) => game.name === wanted.game);
  listed = { games, current: wanted.game ? named : games[0], remark: wanted.game && !named ? `; game ${wanted.game} is not among them` : "" };
  showPage(Math.floor(Math.max(games.indexOf(named), 0) / pageLength) * pageLength);
  return listed.current;
}

function setUpList() {
  const names = report.players.map((player) => player.name).sort(new Intl.Collator("en", { numeric: true }).compare);
  const offer = (select, values) => select.append(...values.map((value) => new Option(value, value)));
  offer(filters.player, names);
  offer(filters.against, names);
  offer(filters.board, report.boards.map((board) => board.name));
  filters.board.parentElement.hidden = report.boards.length === 1;
  byId("filters").onchange = ({ target }) => navigate(addressWith({ [target.name]: target.value, game: "", move: "" }));
  byId("filters").onsubmit = (event) => event.preventDefault();
  byId("earlier").onclick = () => showPage(listed.first - pageLength);
  byId("later").onclick = () => showPage(listed.first + pageLength);
}
