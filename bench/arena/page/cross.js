import { make } from "../../../bitboard/view/dom.js";
import { report } from "./common.js";

/** @param {{name: string}} player @param {{name: string}} against @param {number[] | null} result */
function crossCell(player, against, result) {
  if (!result) return make("td", {});
  const [points, games] = result;
  const href = "#" + new URLSearchParams({ player: player.name, against: against.name });
  const kind = ["lost", "even", "won"][1 + Math.sign(2 * points - games)];
  return make("td", { class: kind }, make("a", { href, title: `${player.name} against ${against.name}: ${points} of ${games}` }, points));
}

function crossTable() {
  const { players, cross } = report;
  const head = make("tr", {}, make("th", {}), ...players.map(({ name }, i) => make("th", { title: name }, i + 1)));
  const rows = players.map((player, i) =>
    make("tr", {}, make("th", { title: player.name }, `${i + 1}. ${player.name}`), ...players.map((against, j) => crossCell(player, against, cross[i][j]))),
  );
  return make("table", {}, make("thead", {}, head), make("tbody", {}, ...rows));
}

// A class's thousands of cells are made only when the reader comes to them. Their box has its height before that.
export function setUpCross() {
  const box = document.querySelector("#cross .scroll");
  if (!box) return;
  if (report.players.length <= 30) return box.append(crossTable());
  box.classList.add("large");
  new IntersectionObserver((sightings) => {
    if (sightings.some((sighting) => sighting.isIntersecting) && !box.firstChild) box.append(crossTable());
  }).observe(box);
}
