
const faultNames = { crash: "a crash", hang: "a hang", illegal: "an illegal move", overrun: "a late move" };
const speaksTournament = (game, side) => playerOf(game, side).proto === "tournament";

// shown is the game on the board.
let shown;

function showGame(game) {
  const [moves, view] = [movesOf(game), address().get("view")];
  const tournament = view ? view === "tournament" : speaksTournament(game, 0) && speaksTournament(game, 1);
  shown = { game, moves, tournament, turns: turnsOf(game) };

  const seat = (side) => `${playerOf(game, side).name} (${[...new Set([[], moves].map((known) => rules.colour(known, side)))].join(", then ")})`;
  byId("heading").textContent = `${seat(0)} against ${seat(1)}, ${placeOf(game)}`;
  byId("ply").max = moves.length;
  byId("moves").replaceChildren(
    ...moves.map((move, ply) => {
      const button = make("button", { title: `Move ${ply + 1}`, onclick: () => goTo(ply + 1) }, rules.moveName(game, move, tournament));
      button.classList.toggle("late", game.late?.includes(ply) ?? false);
      return button;
    }),
  );
  if (byId("leaning")) byId("leaning").checked = tournament;
  const wanted = parseInt(address().get("move"));
  showPly(Number.isNaN(wanted) ? Infinity : wanted);
}

function showPly(wanted) {
  const { game, moves, tournament } = shown;
  const ply = (shown.ply = Math.min(Math.max(wanted, 0), moves.length));
  const victory = rules.draw(game, moves.slice(0, ply), tournament);
  const [ending, output] = ply === moves.length ? describeEnding(victory) : [];
  byId("ply").value = ply;
  byId("status").textContent = `Move ${ply} of ${moves.length}` + (ply > 0 ? `: ${describeMove(ply - 1)}` : "");
  byId("ending").textContent = ending ?? "";
  byId("output").textContent = output ?? "";
  markCurrent(byId("moves"), byId("moves").children[ply - 1]);
}

// A move is named as its player named it, and as the board does if that differs.
function describeMove(ply) {
  const { game, moves, tournament, turns } = shown;
  const [move, turn] = [moves[ply], turns.find((turn) => turn.ply === ply)];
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

/** @returns {string[]} a sentence, and any last output of a player that failed */
function describeEnding(victory) {
  const { game } = shown;
  if (game.winner < 0) return [`A ${game.reason}.`];
  const [winner, loser] = [game.winner, 1 - game.winner].map((side) => playerOf(game, side).name);
  if (victory) return [`${winner} ${victory}, and wins.`];
  if (!game.fault) return [`${game.reason}, so ${winner} wins.`];
  const other = game.bothLose ? `and ${winner} is broken too, so neither wins` : `so ${winner} wins`;
  return [`${loser} loses by ${faultNames[game.fault]}, ${other}.`, game.reason.replace("; its last output: ", "; its last output:\n")];
}

// Stepping replaces the address, so that Back leaves the game. Browsers limit how often
// that may be done, so a held key or a dragged slider writes only when it is let go.
function rememberPly() {
  history.replaceState(null, "", addressWith({ game: shown.game.name, move: shown.ply }));
}

function goTo(ply) {
  showPly(ply);
  rememberPly();
}

function saveSGF() {
  const href = URL.createObjectURL(new Blob([rules.sgf(shown.game)], { type: "application/x-go-sgf" }));
  make("a", { href, download: `game-${shown.game.name.replaceAll("/", "-")}.sgf` }).click();
}

function setUpReplay() {
  byId("first").onclick = () => goTo(0);
  byId("back").onclick = () => goTo(shown.ply - 1);
  byId("forward").onclick = () => goTo(shown.ply + 1);
  byId("last").onclick = () => goTo(Infinity);
  byId("ply").oninput = () => showPly(+byId("ply").value);
  byId("ply").onchange = rememberPly;
  const stepOf = (event) =>
    shown && !event.altKey && !event.metaKey && !event.target.closest("#filters") && { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  document.onkeydown = (event) => {
    if (!stepOf(event)) return;
    event.preventDefault();
    showPly(shown.ply + stepOf(event));
  };
  document.onkeyup = (event) => stepOf(event) && rememberPly();
  if (report.game !== "hex") return;
  byId("save").onclick = saveSGF;
  byId("leaning").onchange = () => navigate(addressWith({ view: byId("leaning").checked ? "tournament" : "htp" }));
}
