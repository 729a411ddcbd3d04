// The parts that the live boards' panels are made of.
import { capital, make } from "./dom.js";
import { app, commit, visit } from "./shell.js";
import { endOf, movesTo, pathTo, plyOf } from "./tree.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./tree.js").TreeNode} TreeNode */

/** @param {Child} title @param {Child} aside @param {Child[]} children */
export const card = (title, aside, ...children) =>
  make("section", { class: "card" }, make("div", { class: "top" }, make("h2", {}, title), aside instanceof Node ? aside : make("small", {}, aside)), ...children);

/** @param {string} id @param {string} text @param {(() => unknown) | false | undefined} action @param {string} [classes] */
export const button = (id, text, action, classes) => make("button", { id, class: classes, "aria-disabled": !action, onclick: action || undefined }, text);

/** @param {Child[]} children */
export const buttons = (...children) => make("p", { class: "buttons" }, ...children);

/** @template T @param {(value: T) => unknown} set @returns {(value: T) => void} */
const redrawing = (set) => (value) => {
  set(value);
  app.render();
};

/** One of a few values. @param {string} name @param {Record<string, string> | string[]} texts @param {string} chosen @param {(value: string) => unknown} set @param {Child[]} more */
export const chips = (name, texts, chosen, set, ...more) =>
  make("fieldset", { class: "field" }, make("legend", {}, name), buttons(
    ...(Array.isArray(texts) ? texts.map((value) => [value, capital(value)]) : Object.entries(texts)).map(([value, text]) =>
      make("button", { "data-chip": `${name}=${value}`, "aria-pressed": String(value === chosen), onclick: () => redrawing(set)(value) }, text)), ...more));

/** @param {string} id @param {Child} text @param {boolean} checked @param {(checked: boolean) => unknown} set */
export const check = (id, text, checked, set) =>
  make("label", { class: "check" }, make("input", { id, type: "checkbox", checked, onchange: ({ target }) => redrawing(set)(target.checked) }), text);

/** @param {import("./board.js").Colour} colour */
export const sideDot = (colour) => make("span", { class: `side ${colour}` });

/** Whose move it is, or how the game ended. @param {TreeNode} node */
export function standing(node) {
  const result = app.rules.result(node), turn = app.rules.turn(node);
  return result ? [make("b", {}, result.words)] : [sideDot(turn), `${capital(turn)} to move`];
}

/** @param {import("./tree.js").Tree} tree */
export function titleOf({ root: { properties } }) {
  const names = [properties.PB?.[0] || "Black", properties.PW?.[0] || "White"].map((name) => name.slice(0, 80));
  return (app.rules.name === "hex" ? names : names.reverse()).join(" against ");
}

/** The steps through a tree. @param {TreeNode} at @param {(node: TreeNode) => void} go @returns {import("./controls.js").Ways} */
export function treeWays(at, go = visit) {
  const to = (/** @type {TreeNode | undefined} */ node) => node && node !== at && (() => go(node));
  const siblings = at.parent?.children ?? [], path = pathTo(at), start = path[Math.max(path.findIndex(plyOf) - 1, 0)];
  return { first: path.some(plyOf) && to(start), back: to(at.parent), forward: to(at.children[0]), last: to(endOf(at)), V: to(siblings[(siblings.indexOf(at) + 1) % siblings.length]) };
}

/** The steps along the game's own moves. @returns {import("./controls.js").Ways} */
export function lineWays() {
  const { line, at } = app.game, now = movesTo(at).length;
  const to = (/** @type {number} */ number) => number !== now && line[number] && (() => visit(line[number]));
  return { first: to(0), back: to(now - 1), forward: to(now + 1), last: to(line.length - 1) };
}

/** @typedef {(node: TreeNode) => {class: string, label: string} | undefined} Badges */

/** @param {TreeNode} node @param {number} number @param {Badges} [badges] */
function moveButton(node, number, badges) {
  const ply = plyOf(node), badge = badges?.(node), current = node === app.game.at;
  const name = ply ? ply.move : node.properties.PL || node.properties.AB || node.properties.AW ? "set-up" : "note";
  return make("button", { class: "move", "aria-current": current && "step", tabindex: current ? 0 : -1, onclick: () => visit(node) },
    ply && make("small", {}, `${number}.`), badge ? make("b", { class: badge.class }, name + badge.label) : name);
}

/** The game's own moves. @param {Badges} [badges] */
export const lineList = (badges) => make("div", { id: "moves" }, ...app.game.line.slice(1).map((node, i) => moveButton(node, i + 1, badges)));

/** All the moves. Deep variations show only their first move, until they are entered. @param {Badges} [badges] */
function treeList(badges) {
  const path = new Set(pathTo(app.game.at));
  /** @param {TreeNode | undefined} node @param {number} number @param {number} depth @returns {Child[]} */
  const run = (node, number, depth) => {
    if (node && depth > 2 && !path.has(node)) return [moveButton(node, number + 1, badges), node.children.length > 0 && "…"];
    const items = [];
    for (; node; node = node.children[0]) {
      const others = node.parent?.children[0] === node ? node.parent.children.slice(1) : [], before = number;
      items.push(moveButton(node, plyOf(node) ? ++number : number, badges), ...others.map((first) => make("div", { class: "variation" }, ...run(first, before, depth + 1))));
    }
    return items;
  };
  return make("div", { id: "moves" }, ...run(app.game.root.children[0], 0, 0));
}

/** @param {Badges | undefined} badges @param {Child[]} more buttons */
export function movesCard(badges, ...more) {
  const { game } = app, { at } = game, comment = at.properties.C?.[0], aside = pathTo(at).some((node) => node.parent && node.parent.children[0] !== node);
  const edit = (/** @type {() => void} */ change) => () => {
    change();
    commit();
  };
  const cut = () => (at.children.length === 0 || confirm("Delete this move and all that follow it?")) && game.cut(at);
  return card("Moves", titleOf(game), game.root.children.length > 0 ? treeList(badges) : make("p", { class: "key" }, "Click the board to try a move."),
    comment && make("p", { id: "comment" }, comment),
    buttons(aside && !game.match && button("promote", "Make main line", edit(() => game.promote(at))), at.parent && button("cut", "Delete from here", edit(cut)), ...more));
}
