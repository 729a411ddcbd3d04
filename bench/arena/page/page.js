// Text from players reaches the page only through textContent and Option.
const byId = (id) => document.getElementById(id);
const [width, height] = match.board.split("x").map(Number);
const colours = match.game === "hex" ? ["black", "white"] : ["white", "black"];

function draw(parent, tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

// Charts run from x = 20 to x = 300.
const across = (share) => 20 + 280 * share;

function drawInterval(section, { Score, Low, High }) {
  const svg = draw(section, "svg", { viewBox: "0 0 320 50", role: "img", "aria-label": "Score with its 95% interval" });
  draw(svg, "line", { x1: across(0), x2: across(1), y1: 20, y2: 20, class: "axis" });
  for (const share of [0, 0.25, 0.5, 0.75, 1]) {
    draw(svg, "line", { x1: across(share), x2: across(share), y1: 14, y2: 26, class: "axis" });
    draw(svg, "text", { x: across(share), y: 36 }, `${100 * share}%`);
  }
  draw(svg, "line", { x1: across(Low), x2: across(High), y1: 20, y2: 20, class: "interval" });
  draw(svg, "circle", { cx: across(Score), cy: 20, r: 5, class: "bar" });
}

function drawTimes(section, { seconds, limit }) {
  const svg = draw(section, "svg", { viewBox: "0 0 320 125", role: "img", "aria-label": "Move times against the limit" });
  const longest = seconds.reduce((a, b) => Math.max(a, b), limit);
  // The limit falls on a boundary between bins, so that a bar is late or is not.
  const binsInLimit = Math.max(1, Math.floor((36 * limit) / longest));
  const binOf = (time) => Math.max(0, Math.ceil((time / limit) * binsInLimit) - 1);
  const counts = new Map();
  for (const time of seconds) counts.set(binOf(time), (counts.get(binOf(time)) ?? 0) + 1);
  const bins = Math.max(40, binOf(longest) + 1);
  const tallest = Math.max(1, ...counts.values());
  for (const [bin, count] of counts) {
    const tall = Math.max(2, (70 * count) / tallest);
    const bar = { x: across(bin / bins), y: 90 - tall, width: Math.max(1, 280 / bins - 1), height: tall };
    draw(draw(svg, "rect", { ...bar, class: bin < binsInLimit ? "bar" : "late" }), "title", {}, `${count} moves`);
  }
  const x = across(binsInLimit / bins);
  draw(svg, "line", { x1: across(0), x2: across(1), y1: 90, y2: 90, class: "axis" });
  draw(svg, "line", { x1: x, x2: x, y1: 14, y2: 90, class: "limit" });
  draw(svg, "text", { x: Math.max(x, 30), y: 7 }, `limit ${limit} s`);
  for (const share of [0, 0.5, 1]) {
    draw(svg, "text", { x: across(share), y: 100 }, `${+((share * bins * limit) / binsInLimit).toPrecision(2)} s`);
  }
  draw(svg, "text", { x: 160, y: 116 }, `time for each of ${seconds.length} moves`);
}

// A position maps "column,row", counted from 0, to a side.
function hexPosition(moves) {
  const pieces = new Map();
  let latest;
  moves.forEach((move, ply) => {
    latest = move === "pass" ? undefined : `${move.toLowerCase().charCodeAt(0) - 97},${move.slice(1) - 1}`;
    if (latest) pieces.set(latest, ply % 2);
  });
  return { pieces, latest };
}

function dc3Position(moves) {
  const pieces = new Map();
  let latest;
  match.start.split("/").forEach((row, y) => [...row].forEach((mark, x) => mark !== "." && pieces.set(`${x},${y}`, +mark)));
  moves.forEach((move, ply) => {
    const [column, row, direction] = move.toUpperCase().replace(/\s/g, "");
    const [dx, dy] = { N: [0, -1], S: [0, 1], E: [1, 0], W: [-1, 0] }[direction];
    pieces.delete(`${column - 1},${row - 1}`);
    latest = `${column - 1 + dx},${row - 1 + dy}`;
    pieces.set(latest, ply % 2);
  });
  return { pieces, latest };
}

const layouts = {
  hex: {
    position: hexPosition,
    centre: (x, y) => [60 + 30 * x + 15 * y, 50 + 26 * y],
    corners: [[0, -17.3], [15, -8.7], [15, 8.7], [0, 17.3], [-15, 8.7], [-15, -8.7]],
    columnName: (x) => String.fromCharCode(97 + x),
    labelGap: 1.45,
  },
  dc3: {
    position: dc3Position,
    centre: (x, y) => [50 + 30 * x, 45 + 30 * y],
    corners: [[-15, -15], [15, -15], [15, 15], [-15, 15]],
    columnName: (x) => x + 1,
    labelGap: 0.85,
  },
};

// Each player's two edges are bands of that player's colour behind the cells.
function drawHexEdges(svg, centre) {
  const [left, top, right, bottom] = [-0.95, -0.95, width - 0.05, height - 0.05];
  const corners = [centre(left, top), centre(right, top), centre(right, bottom), centre(left, bottom)];
  const middle = centre((width - 1) / 2, (height - 1) / 2);
  corners.forEach((corner, i) => draw(svg, "polygon", { points: [corner, corners[(i + 1) % 4], middle].join(" "), class: colours[i % 2] }));
}

function drawBoard(moves) {
  const { position, centre, corners, columnName, labelGap } = layouts[match.game];
  const { pieces, latest } = position(moves);
  const svg = byId("board");
  svg.replaceChildren();
  svg.setAttribute("viewBox", `0 0 ${centre(width + 0.2, height + 0.2).join(" ")}`);
  if (match.game === "hex") drawHexEdges(svg, centre);
  const label = ([x, y], text) => draw(svg, "text", { x, y }, text);
  for (let x = 0; x < width; x++) label(centre(x, -labelGap), columnName(x));
  for (let y = 0; y < height; y++) {
    label(centre(-labelGap, y), y + 1);
    for (let x = 0; x < width; x++) {
      const [cx, cy] = centre(x, y);
      const place = `${x},${y}`;
      draw(svg, "polygon", { points: corners.map(([dx, dy]) => [cx + dx, cy + dy]).join(" "), class: "cell" });
      if (pieces.has(place)) draw(svg, "circle", { cx, cy, r: 11, class: colours[pieces.get(place)], "data-place": place });
      if (place === latest) draw(svg, "circle", { cx, cy, r: 3, class: "latest" });
    }
  }
}

function describe(game, ply) {
  const parts = [`Move ${ply} of ${game.moves.length}`];
  if (ply > 0) {
    const seconds = game.seconds?.[ply - 1 - game.opening];
    const move = game.moves[ply - 1] === "pass" ? "forfeits the move" : `plays ${game.moves[ply - 1]}`;
    parts.push(`${colours[(ply - 1) % 2]} ${move} (${seconds === undefined ? "opening" : `${seconds.toFixed(3)} s`})`);
  }
  if (ply === game.moves.length) parts.push(game.reason);
  return parts.join(" · ");
}

function show(wanted) {
  const game = match.games[byId("games").selectedIndex];
  const ply = Math.min(Math.max(wanted, 0), game.moves.length);
  byId("ply").max = game.moves.length;
  byId("ply").value = ply;
  byId("heading").textContent = `${game.players[0]} (${colours[0]}) against ${game.players[1]} (${colours[1]})`;
  byId("status").textContent = describe(game, ply);
  drawBoard(game.moves.slice(0, ply));
}

function setUpReplay() {
  for (const game of match.games) {
    game.moves ??= [];
    const result = game.winner < 0 ? "½–½" : ["1–0", "0–1"][game.winner];
    const original = match.duplicates[game.index];
    const flags = (game.fault ? ` (${game.fault})` : "") + (original === undefined ? "" : ` (duplicate of ${original + 1})`);
    byId("games").add(new Option(`${game.index + 1}. ${game.players.join(" – ")}  ${result}${flags}`));
  }
  const step = (by) => show(+byId("ply").value + by);
  byId("games").onchange = byId("last").onclick = () => show(Infinity);
  byId("first").onclick = () => show(0);
  byId("back").onclick = () => step(-1);
  byId("forward").onclick = () => step(1);
  byId("ply").oninput = () => step(0);
  document.onkeydown = (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && !event.altKey && !event.metaKey) {
      event.preventDefault();
      step(by);
    }
  };
  byId("games").selectedIndex = 0;
  show(Infinity);
}

match.players.forEach((player, i) => {
  drawInterval(byId("players").children[i], player.estimate);
  drawTimes(byId("players").children[i], player);
});
if (match.games.length > 0) setUpReplay();
else byId("replay").textContent = "No game has finished yet.";
