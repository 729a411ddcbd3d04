// Text from players reaches the page only as text nodes and attribute values.
const byId = (id) => document.getElementById(id);
const report = JSON.parse(byId("data").textContent);

// The address holds all that is shown: the filters, the game, its move and the view.
const address = () => new URLSearchParams(location.hash.slice(1));

/** @returns {string} the address with some changes; an empty value removes its key */
function addressWith(changes) {
  const next = address();
  for (const [key, value] of Object.entries(changes)) value === "" ? next.delete(key) : next.set(key, value);
  return "#" + String(next).replaceAll("%2F", "/");
}

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function draw(parent, tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

function markCurrent(parent, current) {
  parent.querySelector("[aria-current]")?.removeAttribute("aria-current");
  current?.setAttribute("aria-current", "true");
}

const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @returns {string} a time, with three digits however short it is */
function timeText(seconds) {
  const [scale, unit] = seconds >= 1 ? [1, "s"] : seconds >= 1e-3 ? [1e3, "ms"] : [1e6, "µs"];
  return seconds < 1e-6 ? "under 1 µs" : `${+(seconds * scale).toPrecision(3)} ${unit}`;
}

const playerOf = (game, side) => report.players[game.players[side]];
const sizeOf = (game) => report.boards[game.board].name.split("x").map(Number);
const movesOf = (game) => (game.moves ? game.moves.split(",") : []);

/** @returns {{ply: number, seconds: number, late: boolean}[]} the turns that were timed */
function turnsOf(game) {
  return (game.seconds ? game.seconds.split(",") : []).map((seconds, turn) => {
    const ply = turn + (game.opening ?? 0);
    return { ply, seconds: +seconds, late: game.late?.includes(ply) ?? false };
  });
}
