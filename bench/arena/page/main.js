
function showAddress() {
  const game = showList();
  shown = undefined;
  byId("replay").hidden = !game;
  if (game) showGame(game);
}

function navigate(hash) {
  history.pushState(null, "", hash);
  showAddress();
}

// Where the list and the board are side by side, both stay in view.
function scrollToAddress() {
  const stacked = byId("replay").offsetLeft <= byId("list").offsetLeft;
  byId(address().has("game") && shown ? (stacked ? "replay" : "browse") : "games").scrollIntoView();
}

setUpCross();
setUpList();
setUpReplay();
setUpCharts();
showAddress();
if (location.hash) scrollToAddress();
addEventListener("popstate", showAddress);
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (link && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    navigate(link.hash);
    scrollToAddress();
  }
  byId(event.target.dataset.to)?.scrollIntoView();
});
