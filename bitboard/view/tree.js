// A game with its variations. Nodes hold SGF's properties, and a node's first child continues its line.

/** @typedef {import("./board.js").Colour} Colour */
/** @typedef {Record<string, string[]>} Properties */
/** @typedef {{properties: Properties, parent?: TreeNode, children: TreeNode[]}} TreeNode */
/**
 * @typedef {object} Stored
 * @property {{parent: number, properties: Properties}[]} nodes each after its parent
 * @property {string} [id]
 * @property {number} [at] the node that is shown
 * @property {number} [live] the node that a match has come to
 * @property {boolean} [swap] the game has the swap rule
 * @property {{human: Colour, level: string}} [match] it is played against the engine
 * @property {number} [changed] the time of its last change
 */

/** @param {TreeNode} node @returns {{player: Colour, move: string} | undefined} */
export function plyOf({ properties: { B, W } }) {
  return B || W ? { player: B ? "black" : "white", move: (B ?? W)[0] } : undefined;
}

/** @param {TreeNode} node @returns {TreeNode[]} the nodes from the root to it */
export function pathTo(node) {
  const path = [node];
  while (node.parent) path.push((node = node.parent));
  return path.reverse();
}

/** @param {TreeNode} node */
export const movesTo = (node) => pathTo(node).flatMap((step) => plyOf(step)?.move ?? []);

/** @param {TreeNode} node @returns {TreeNode} the last of its line */
export function endOf(node) {
  while (node.children[0]) node = node.children[0];
  return node;
}

/** @param {TreeNode} parent @param {Colour} player @param {string} move @returns {TreeNode} the child with that move, which may be new */
export function grow(parent, player, move) {
  const known = parent.children.find((child) => plyOf(child)?.move === move && plyOf(child)?.player === player);
  if (known) return known;
  const child = { parent, properties: { [player[0].toUpperCase()]: [move] }, children: [] };
  parent.children.push(child);
  return child;
}

export class Tree {
  /** @param {Stored} stored */
  constructor({ nodes, id, at = 0, live, swap = false, match, changed = Date.now() }) {
    /** @type {TreeNode[]} */
    const all = [];
    for (const { parent, properties } of nodes) {
      all.push({ properties, parent: all[parent], children: [] });
      all[parent]?.children.push(all[all.length - 1]);
    }
    this.id = id ?? Date.now().toString(36) + Math.random().toString(36).slice(2, 6);
    this.root = all[0];
    this.at = all[at];
    /** @type {TreeNode | undefined} */
    this.live = all[live ?? -1];
    this.swap = swap;
    this.match = match;
    this.changed = changed;
  }

  /** @param {Properties} properties */
  static from(properties) {
    return new Tree({ nodes: [{ parent: -1, properties }] });
  }

  /** @returns {Stored} */
  toJSON() {
    /** @type {Map<TreeNode | undefined, number>} */
    const places = new Map([[this.root, 0]]);
    for (const node of places.keys()) for (const child of node?.children ?? []) places.set(child, places.size);
    const nodes = [...places.keys()].map((node) => ({ parent: places.get(node?.parent) ?? -1, properties: node?.properties ?? {} }));
    return { id: this.id, nodes, at: places.get(this.at), live: places.get(this.live), swap: this.swap, match: this.match, changed: this.changed };
  }

  /** The game's own last node, whatever has been tried since. */
  get end() {
    return this.live ?? endOf(this.root);
  }

  /** @returns {TreeNode[]} the game's nodes by the number of their move, from the one before the first */
  get line() {
    const path = pathTo(this.end), first = path.findIndex(plyOf);
    return first < 0 ? path.slice(-1) : [path[first - 1], ...path.filter(plyOf)];
  }

  /** @param {string[]} moves @returns {TreeNode} the node that the tree has furthest along them */
  find(moves) {
    let node = this.root;
    for (let count = 0; ; ) {
      const next = node.children.find((child) => count < moves.length && plyOf(child)?.move === moves[count]) ?? node.children.slice(0, 1).find((child) => !plyOf(child));
      if (!next) return node;
      if (plyOf((node = next))) count++;
    }
  }

  /** Makes a node's line the main one. @param {TreeNode} node */
  promote(node) {
    for (const step of pathTo(node)) step.parent?.children.sort((a, b) => +(b === step) - +(a === step));
  }

  /** Deletes a node and all after it. @param {TreeNode} node */
  cut(node) {
    if (!node.parent) return;
    if (this.live && pathTo(this.live).includes(node)) this.live = node.parent;
    node.parent.children.splice(node.parent.children.indexOf(node), 1);
    this.at = node.parent;
  }
}
