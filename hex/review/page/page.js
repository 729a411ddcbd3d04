// The address holds the page's state. "#12" is the game after move 12, and "#12/e7/3" is
// three moves into the line that has e7 in its place.
const { moves } = review;
const first = moves[0].number - 1, last = moves.at(-1).number;
const marked = moves.filter((move) => move.mark);
const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
const SHOWN_LINE = 8;

const byId = (id) => document.getElementById(id);
const board = new HexBoard(byId("board"));
const other = (colour) => (colour === "black" ? "white" : "black");
const capital = (text) => text[0].toUpperCase() + text.slice(1);
const isCell = (name) => /^[a-z]\d+$/.test(name);
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const percent = (chance) => clamp(Math.round(100 * chance), 1, 99);
const odds = (chance) => ({ 0: "loss", 1: "win" })[chance] ?? `${percent(chance)}%`;
const label = (move) => (move.proved ? "proved " : "") + move.mark;

function make(tag, attributes, ...children) {
  const drawn = ["rect", "polygon", "line", "circle", "text"].includes(tag);
  const element = drawn ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @returns {{move: string, chance: number, pv: string[]}[]} the move that was played and the others, the engine's choice first */
function choicesOf(move) {
  const choices = [...move.candidates];
  choices.splice(move.better ? 1 : 0, 0, { move: move.move, chance: move.after, pv: [move.move, ...move.reply] });
  return choices.map((choice) => ({ ...choice, pv: choice.pv.slice(0, SHOWN_LINE) }));
}

function state() {
  const [wanted, name, steps] = location.hash.slice(1).split("/");
  const number = clamp(parseInt(wanted) || 0, first, last);
  const move = moves[number - first - 1];
  const line = move && choicesOf(move).find((choice) => choice.move === name);
  return { number, move, line, steps: line && clamp(parseInt(steps) || 1, 1, line.pv.length) };
}

/** @returns {object} HexBoard's view of the position before a move, with some moves played from it */
function viewAfter(move, names) {
  const { width, height, black, white } = move.board;
  const view = { width, height, marks: {}, stones: Object.fromEntries([...black.map((cell) => [cell, "black"]), ...white.map((cell) => [cell, "white"])]) };
  let colour = move.player;
  for (const name of names) {
    if (name === "swap-pieces") {
      const stones = Object.entries(view.stones).map(([cell, owner]) => [HexBoard.cell(...HexBoard.place(cell).reverse()), other(owner)]);
      Object.assign(view, { width: view.height, height: view.width, stones: Object.fromEntries(stones), last: stones.length === 1 ? stones[0][0] : undefined });
    } else if (isCell(name)) {
      view.stones[name] = colour;
      view.last = name;
    }
    if (name !== "swap-sides") colour = other(colour);
  }
  return view;
}

function showBoard({ move, line, steps }) {
  const view = viewAfter(move ?? moves[0], line?.pv.slice(0, steps) ?? (move ? [move.move] : []));
  if (line) {
    line.pv.slice(0, steps).forEach((name, i) => isCell(name) && (view.marks[name] = { label: i + 1 }));
  } else if (move && move.move !== "swap-pieces") { // which mirrors the board that the others belong to
    for (const { move: cell, chance } of move.candidates.filter((choice) => isCell(choice.move))) {
      view.marks[cell] = { label: { 0: "✗", 1: "✓" }[chance] ?? percent(chance), class: cell === move.better ? "best" : "other", title: `${cell}: ${odds(chance)}` };
    }
  }
  if (!line && move?.mark && view.last) view.marks[view.last] = { label: SIGNS[move.mark] };
  board.show(view);
  for (const mark of Object.keys(SIGNS)) byId("board").classList.toggle(mark, !line && move?.mark === mark);
  for (const disc of byId("board").querySelectorAll(".mark")) byId("board").querySelector(`[data-cell=${disc.dataset.on}]`).classList.add("offered");
}

function describe({ number, move, line, steps }) {
  if (!move) {
    const onward = marked.length > 0 ? make("a", { href: `#${marked[0].number}` }, "Go to the first marked move") : "No move is marked";
    return [review.summary[0], make("br", {}), onward, "."];
  }
  const player = capital(move.player);
  if (line) {
    const opening = line.move === move.move ? `The line expected after move ${number}, ${line.move}` : `${line.move} in place of move ${number}`;
    return [`${opening}: step ${steps} of ${line.pv.length}. ${player}'s chance: ${odds(line.chance)}. `, make("a", { href: `#${number}` }, "Return to the game"), "."];
  }
  const words = [make("b", {}, `${number}. ${player} ${move.move}`)];
  if (move.mark) words.push(": ", make("b", { class: move.mark }, label(move)));
  words.push(make("br", {}), `${player}'s chance: ${odds(move.before)} before, ${odds(move.after)} after.`, make("br", {}));
  if (move.better) words.push("Better is ", make("a", { href: `#${number}/${move.better}/1` }, move.better), ".");
  else if (move.chosen) words.push("This is the engine's choice.");
  return words;
}

function showChoices({ number, move }) {
  byId("candidates").hidden = !move;
  byId("candidates").tBodies[0].replaceChildren(...(move ? choicesOf(move) : []).map((choice) => make("tr", {},
    make("td", {}, choice.move === move.move ? make("b", {}, `${choice.move} (played)`) : choice.move),
    make("td", {}, odds(choice.chance)),
    make("td", {}, ...choice.pv.map((name, i) => make("a", { href: `#${number}/${choice.move}/${i + 1}` }, name))))));
}

// The graph is drawn in pixels, so that its text keeps its size.
function graphFrame() {
  const { width, height } = byId("graph").getBoundingClientRect();
  return { left: 38, right: width - 8, top: 7, bottom: height - 20 };
}

function showGraph({ number }) {
  const { left, right, top, bottom } = graphFrame();
  const x = (n) => left + ((right - left) * (n - first)) / (last - first);
  const y = (move, chance) => bottom - (bottom - top) * (move.side === "black" ? chance : 1 - chance);
  const points = [[left, bottom], [left, y(moves[0], moves[0].before)], ...moves.map((move) => [x(move.number), y(move, move.after)]), [right, bottom]];
  const middle = (top + bottom) / 2, every = 10 * Math.ceil((last - first) / 100);
  byId("graph").replaceChildren(
    make("rect", { class: "ground", x: left, y: top, width: right - left, height: bottom - top }),
    make("polygon", { class: "area", points: points.join(" ") }),
    make("line", { class: "even", x1: left, x2: right, y1: middle, y2: middle }),
    ...[["100%", top + 2], ["50%", middle], ["0%", bottom - 2]].map(([text, y]) => make("text", { x: 0, y }, text)),
    ...moves.filter((move) => move.number % every === 0).map((move) => make("text", { x: x(move.number), y: bottom + 12, "text-anchor": "middle" }, move.number)),
    make("line", { class: "now", x1: x(number), x2: x(number), y1: top - 4, y2: bottom + 4 }),
    ...marked.map((move) => make("circle", { class: move.mark, cx: x(move.number), cy: y(move, move.after), r: 5, "data-number": move.number })));
}

/** @returns {Object<string, string|undefined>} where each button and key leads, if anywhere */
function destinations() {
  const { number, move, line, steps } = state();
  const game = (n) => (n >= first && n <= last && (line || n !== number) ? `#${n}` : undefined);
  const step = (n) => `#${number}/${line.move}/${n}`;
  return {
    first: game(first),
    last: game(last),
    back: !line ? game(number - 1) : steps > 1 ? step(steps - 1) : game(number),
    forward: !line ? game(number + 1) : steps < line.pv.length ? step(steps + 1) : undefined,
    earlier: game(marked.findLast((m) => m.number < number)?.number),
    later: game(marked.find((m) => m.number > number)?.number),
    better: move?.better ? `#${number}/${move.better}/1` : undefined,
    leave: game(number),
  };
}

function show() {
  const now = state(), focused = document.activeElement.closest("#verdict a")?.hash;
  showBoard(now);
  showChoices(now);
  showGraph(now);
  byId("status").replaceChildren(...describe(now));
  const current = [`#${now.number}`, now.line && `#${now.number}/${now.line.move}/${now.steps}`];
  for (const link of document.querySelectorAll("a:not(#status a)")) {
    current.includes(link.hash) ? link.setAttribute("aria-current", "step") : link.removeAttribute("aria-current");
    if (link.hash === focused && link.closest("#verdict")) link.focus({ preventScroll: true });
  }
  const ways = destinations();
  for (const button of document.querySelectorAll("button")) button.setAttribute("aria-disabled", !ways[button.id]);
}

// Steps replace the address, so that the browser's Back button undoes only jumps.
function go(address) {
  if (!address) return;
  location.replace(address);
  show();
}

const KEYS = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last", p: "earlier", n: "later", b: "better", Escape: "leave" };
addEventListener("keydown", (event) => {
  const way = KEYS[event.key.length === 1 ? event.key.toLowerCase() : event.key];
  if (!way || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  go(destinations()[way]);
});
for (const button of document.querySelectorAll("button")) button.onclick = () => go(destinations()[button.id]);

byId("graph").onclick = (event) => {
  const { left, right } = graphFrame(), x = event.clientX - byId("graph").getBoundingClientRect().left;
  location.hash = event.target.dataset.number ?? clamp(Math.round(first + ((last - first) * (x - left)) / (right - left)), first, last);
};
byId("board").onclick = (event) => {
  if (event.target.classList.contains("offered")) location.hash = `${state().number}/${event.target.dataset.cell}/1`;
};
// On a phone the lists are a screen below the board that they change.
for (const id of ["marked", "moves"]) {
  byId(id).onclick = (event) => {
    if (event.target.closest("a") && byId("game").getBoundingClientRect().top < 0) byId("game").scrollIntoView();
  };
}

byId("summary").append(...review.summary.map((text) => make("p", {}, text)));
byId("marked").append(...marked.map((move) => make("li", {}, make("a", { href: `#${move.number}` },
  `${move.number}. ${capital(move.player)} ${move.move}: `, make("b", { class: move.mark }, label(move)), `, ${odds(move.before)} to ${odds(move.after)}`))));
if (marked.length === 0) byId("marked").append(make("li", {}, "None."));
byId("moves").append(...moves.map((move) => make("a", { href: `#${move.number}` },
  `${move.number}. `, move.mark ? make("b", { class: move.mark }, move.move + SIGNS[move.mark]) : move.move)));
const [slight, serious, grave] = review.thresholds;
byId("legend").textContent = `An inaccuracy (?!) loses ${slight} percentage points of the player's chance, a mistake (?) ${serious} and a blunder (??) ${grave}. A proved blunder turns a proved win into a proved loss.`;

addEventListener("hashchange", show);
addEventListener("resize", () => showGraph(state()));
show();
