// The games that the browser keeps, and the opening of others.
import { call } from "./calls.js";
import { notify } from "./controls.js";
import { byId, make, plural } from "./dom.js";
import { app, enter, storedGame } from "./shell.js";
import { Tree } from "./tree.js";
import { button, buttons, card, standing, titleOf } from "./widgets.js";

const MOST_BYTES = 4 << 20;

const dialog = /** @type {HTMLDialogElement} */ (byId("opener"));
const [pasted, chosenFile, gameNumber] = ["pasted", "file", "number"].map((id) => /** @type {HTMLInputElement} */ (byId(id)));

/** @type {Blob | undefined} what was read last, in case it is a collection */
let offered;

export function showOpener() {
  [offered, pasted.value, chosenFile.value, gameNumber.value, byId("several").hidden, byId("unread").textContent] = [undefined, "", "", "1", true, ""];
  dialog.showModal();
}

/** @param {import("./tree.js").Stored & {shown: string[]}} record */
function openRecord(record) {
  const game = new Tree(record);
  enter("study", Object.assign(game, { at: game.find(record.shown) }));
}

/** The engine gets the bytes, as it knows their encodings. @param {Blob} blob */
async function readBlob(blob, number = 0) {
  try {
    if (blob.size > MOST_BYTES) throw new Error(`It is larger than ${MOST_BYTES >> 20} MB.`);
    const file = btoa(Array.from(new Uint8Array(await blob.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""));
    const record = await call("read", { file, number });
    if (record.collection) {
      if (!dialog.open) showOpener();
      [offered, byId("several").hidden] = [blob, false];
      return gameNumber.focus();
    }
    dialog.close();
    openRecord(record);
  } catch (error) {
    const message = `That cannot be opened. ${error instanceof Error ? error.message : ""}`;
    if (dialog.open) byId("unread").textContent = message;
    else notify(message, true);
  }
}

/** A game can be pasted or dropped anywhere. @param {boolean} given the command was given one */
export function setUpOpening(given) {
  const take = (/** @type {Event} */ event, /** @type {DataTransfer | null} */ data) => {
    const blob = data?.files[0] ?? new Blob([data?.getData("text") ?? ""]);
    if (blob.size === 0 && !data?.files[0]) return;
    event.preventDefault();
    readBlob(blob);
  };
  addEventListener("paste", (event) => event.target instanceof Element && event.target.matches("input:not([type=checkbox]), textarea") || take(event, event.clipboardData));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => take(event, event.dataTransfer));
  byId("formats").textContent = `${app.rules.formats} You can also paste or drop it anywhere on the page.`;
  pasted.oninput = () => ([offered, byId("several").hidden] = [undefined, true]);
  chosenFile.onchange = () => chosenFile.files?.[0] && readBlob(chosenFile.files[0]);
  byId("read").onclick = () => (offered ? readBlob(offered, Math.max(parseInt(gameNumber.value) || 1, 1)) : readBlob(new Blob([pasted.value])));
  byId("cancel").onclick = () => dialog.close();
  if (given) call("given", {}).then(openRecord, (error) => notify(error.message, true));
}

/** @param {Tree} game */
function gameItem(game) {
  const result = app.rules.result(game.end), underWay = game.match && !result;
  const remove = () => {
    if (!confirm(`Delete ${titleOf(game)}?`)) return;
    for (const kind of ["game", "review"]) app.store.remove(`${kind}/${game.id}`);
    if (game.id === app.game.id) app.game = app.rules.blank();
    app.render();
  };
  const date = new Date(game.changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return make("li", {},
    make("a", { class: "move", href: `#${underWay ? "play" : "study"}/${game.id}` }, titleOf(game),
      make("small", {}, `${app.rules.size(game)}, ${plural(game.line.length - 1, "move")}, ${date}. ${underWay ? "Under way." : (result?.words ?? "")}`)),
    make("button", { "aria-label": `Delete ${titleOf(game)}`, onclick: remove }, "Delete"));
}

/** @type {import("./shell.js").Screen} */
export const gamesScreen = {
  title: "Games",
  draw() {
    const games = app.store.keys("game/").flatMap((key) => storedGame(key.slice("game/".length)) ?? []).sort((a, b) => b.changed - a.changed);
    const { saveAll, view } = app.rules;
    return {
      view: view(app.game.at), status: standing(app.game.at), preview: true, address: "",
      panel: [card("Your games", plural(games.length, "game"),
        make("p", { class: "key" }, "This browser keeps every game that you play or open, until you delete it or clear the site's data."),
        buttons(button("open", "Open…", showOpener), saveAll && button("save-all", "Save all as SGF", games.length > 0 && (() => saveAll(games)))),
        make("ul", { id: "games" }, ...games.map(gameItem)))],
    };
  },
};
