import { notify } from "../../../bitboard/view/controls.js";
import { byId } from "../../../bitboard/view/dom.js";
import { setUpCharts } from "./charts.js";
import { address } from "./common.js";
import { setUpCross } from "./cross.js";
import { setUpList, showList } from "./list.js";
import { setUpReplay, showGame } from "./replay.js";

function showAddress() {
  const { game, problem } = showList();
  byId("replay").hidden = !game;
  const wrong = (game && showGame(game)) || problem;
  notify(wrong ? `The link cannot be followed: ${wrong.slice(0, 200)}.` : "", true);
}

/** @param {string} hash */
function navigate(hash) {
  history.pushState(null, "", hash);
  showAddress();
}

// Where the list and the board are side by side, both stay in view.
function scrollToAddress() {
  const stacked = byId("replay").offsetLeft <= byId("list").offsetLeft;
  byId(address().has("game") && !byId("replay").hidden ? (stacked ? "replay" : "browse") : "games").scrollIntoView();
}

setUpCross();
setUpList(navigate);
setUpReplay(navigate);
setUpCharts();
showAddress();
if (location.hash) scrollToAddress();
addEventListener("hashchange", () => {
  showAddress();
  if (location.hash) scrollToAddress();
});
document.addEventListener("click", (event) => {
  if (!(event.target instanceof HTMLElement)) return;
  const link = event.target.closest("a");
  if (link?.hash && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    navigate(link.hash);
    scrollToAddress();
  }
  if (event.target.dataset.to) byId(event.target.dataset.to).scrollIntoView();
});
