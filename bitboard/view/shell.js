// The frame of a live board: its screens, the address, and the game that is open.
import { drawWithCalls } from "./calls.js";
import { bindKeys, follow, notify, reveal, stepButtons } from "./controls.js";
import { byId, make, morph } from "./dom.js";
import { Store } from "./store.js";
import { Tree, movesTo } from "./tree.js";

/** @typedef {import("./tree.js").TreeNode} TreeNode */
/** @typedef {import("./board.js").Colour} Colour */
/** @typedef {import("./board.js").View} View */
/** @typedef {import("./dom.js").Child} Child */
/**
 * @typedef {object} Drawing
 * @property {View} view
 * @property {Child[]} status a line above the board
 * @property {Child[]} panel
 * @property {import("./controls.js").Ways} [ways]
 * @property {Child[]} [actions] buttons beside the steps
 * @property {(cell: string, from?: string) => void} [pick] what a click on the board does
 * @property {boolean} [preview] the board is only a picture, and the panel matters more
 * @property {() => void} [drawn] runs once the panel is in place
 * @property {string} [address] what follows the screen's name, if not the game's id
 */
/** @typedef {{title: string, enter?: (words: string[]) => void, ownAddress?: boolean, draw: () => Drawing}} Screen */
/**
 * @typedef {object} Rules all that the shared screens know of a game
 * @property {string} name
 * @property {string} formats what can be opened, in words
 * @property {() => Tree} blank
 * @property {(tree: Tree) => string} size
 * @property {(node: TreeNode) => View} view
 * @property {(node: TreeNode) => Colour} turn
 * @property {(node: TreeNode) => {winner?: Colour, words: string} | undefined} result
 * @property {(tree: Tree, node: TreeNode) => object} request names the position to the engine
 * @property {(trees: Tree[]) => void} [saveAll]
 */

const KEYS = { U: "undo", H: "hint", B: "best move", V: "variation", E: "engine", T: "try again", N: "next" };

export const app = {
  rules: /** @type {Rules} */ ({}),
  store: new Store(""),
  /** The game that Play, Study and Review are about. */
  game: Tree.from({}),
  screen: "",
  render() {},
};

/** @param {string} id */
export function storedGame(id) {
  const stored = app.store.get(`game/${id}`);
  return stored && new Tree(stored);
}

const worthKeeping = () =>
  Boolean(app.game.match) || app.game.root.children.length > 0 || Object.keys(app.game.root.properties).some((name) => !["GM", "SZ", "START"].includes(name));

/** Keeps the game and draws the page. @param {boolean} edited it is more than the place in the game that has changed */
export function commit(edited = true) {
  if (edited) app.game.changed = Date.now();
  if (worthKeeping() || app.store.get(`game/${app.game.id}`)) {
    app.store.set(`game/${app.game.id}`, app.game);
    app.store.set("last", app.game.id);
  }
  app.render();
}

/** @param {TreeNode} node */
export function visit(node) {
  app.game.at = node;
  commit(false);
}

/** Goes to a screen, with another game if one is given. @param {string} screen @param {Tree} game */
export function enter(screen, game = app.game) {
  notify("");
  history.pushState(null, "", `#${screen}`);
  heeded = location.hash;
  Object.assign(app, { game, screen });
  screens[screen].enter?.([]);
  commit(false);
  reveal(byId("game"));
}

/** @type {Record<string, Screen>} */
let screens = {};
/** The address that the page shows. A link changes the browser's before the page hears of it. */
let heeded = "";

function followAddress() {
  heeded = location.hash;
  const [name, ...words] = location.hash.slice(1).split("/"), known = Object.hasOwn(screens, name);
  notify("");
  if (name && name !== "given" && !known) notify(`There is no screen "${name.slice(0, 40)}".`, true);
  app.screen = known ? name : "play";
  if (words[0] && !screens[app.screen].ownAddress && words[0] !== app.game.id) {
    const game = storedGame(words[0]);
    if (game) app.game = game;
    else notify("This browser does not have the game that the address names.", true);
  }
  screens[app.screen].enter?.(words);
  app.render();
}

function setUpTheme() {
  const { style } = document.documentElement, dark = matchMedia("(prefers-color-scheme: dark)");
  style.colorScheme = app.store.get("theme") ?? "";
  byId("theme").onclick = () => {
    style.colorScheme = style.colorScheme ? "" : dark.matches ? "light" : "dark";
    app.store.set("theme", style.colorScheme);
  };
}

/** @param {Rules} rules @param {import("./board.js").HexBoard | import("./board.js").SquareBoard} board @param {Record<string, Screen>} all */
export function startApp(rules, board, all) {
  /** @type {Drawing} */
  let drawing;
  let followed = "";
  const drawPage = () => {
    drawing = screens[app.screen].draw();
    const rest = drawing.address ?? (worthKeeping() ? app.game.id : ""), address = `#${app.screen}${rest && "/"}${rest}`;
    if (location.hash === heeded && heeded !== address) {
      history.replaceState(null, "", address);
      heeded = location.hash;
    }
    document.body.classList.toggle("preview", drawing.preview ?? false);
    morph(byId("screens"), Object.entries(screens).map(([name, { title }]) => make("a", { href: `#${name}`, "aria-current": name === app.screen && "page" }, title)));
    if (byId("status").textContent !== make("p", {}, ...drawing.status.map((part) => (part instanceof Node ? part.textContent : part))).textContent) {
      byId("status").replaceChildren(); // a screen reader hears only real changes
      morph(byId("status"), drawing.status);
    }
    morph(byId("controls"), [...stepButtons(drawing.ways ?? {}), ...(drawing.actions ?? [])]);
    morph(byId("keys"), Object.entries(KEYS).flatMap(([key, words]) => (key in (drawing.ways ?? {}) ? [make("kbd", {}, key), ` ${words}`] : [])));
    morph(byId("panel"), drawing.panel);
    board.show(drawing.view);
    drawing.drawn?.();
    const place = address + movesTo(app.game.at);
    if (followed !== place) for (const id of ["moves", "marked"]) follow(document.getElementById(id));
    followed = place;
  };
  screens = all;
  Object.assign(app, { rules, store: new Store(rules.name), render: () => drawWithCalls(drawPage) });
  app.game = storedGame(app.store.get("last")) ?? rules.blank();
  setUpTheme();
  board.listen((cell, from) => drawing.pick?.(cell, from));
  bindKeys(() => drawing.ways ?? {});
  byId("panel").addEventListener("click", (event) => {
    if (event.target instanceof Element && event.target.closest(".move, .link-like, .reveals, .topic, [data-chip], #graph")) setTimeout(() => reveal(byId("game")));
  }, true);
  // Another tab may have moved in the same game.
  addEventListener("storage", ({ key }) => {
    const game = key === `${app.store.prefix}game/${app.game.id}` && storedGame(app.game.id);
    if (game && game.changed !== app.game.changed) app.game = Object.assign(game, { at: app.game.at === app.game.live ? game.end : game.find(movesTo(app.game.at)) });
    app.render();
  });
  addEventListener("hashchange", followAddress);
  addEventListener("resize", () => app.render());
  document.addEventListener("visibilitychange", () => app.render());
  followAddress();
}
