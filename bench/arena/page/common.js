// Text from players reaches the page only as text nodes and attribute values.
const byId = (id) => document.getElementById(id);
const report = JSON.parse(byId("data").textContent);
report.games = report.games.map(([name, board, round, players, winner, reason, opening, moves, times, fault, repeats, late, bothLose]) => {
  return { name, board, round, players, winner, reason: report.texts[reason], opening, moves, times, fault, repeats, late, bothLose };
});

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
const movesOf = (game) => unpack(game.moves).map((number) => report.texts[number]);

/** @returns {{ply: number, seconds: number, late: boolean}[]} the turns that were timed */
function turnsOf(game) {
  return unpack(game.times).map((time, turn) => {
    const ply = turn + game.opening;
    return { ply, seconds: ((time % 1000) * 10 ** Math.floor(time / 1000)) / 1e6, late: game.late?.includes(ply) ?? false };
  });
}

/** @returns {number[]} the varints in some base64 */
function unpack(packed) {
  const numbers = [];
  let [number, shift] = [0, 0];
  for (const character of atob(packed)) {
    const byte = character.charCodeAt(0);
    [number, shift] = [number | ((byte & 127) << shift), shift + 7];
    if (byte < 128) {
      numbers.push(number);
      [number, shift] = [0, 0];
    }
  }
  return numbers;
}
