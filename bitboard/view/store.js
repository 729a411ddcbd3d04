// What the browser keeps. Each game has a key of its own, so that tabs do not overwrite each other's.
import { notify } from "./controls.js";

const VERSION = 1;

export class Store {
  /** @param {string} game */
  constructor(game) {
    this.prefix = `bitply/${VERSION}/${game}/`;
  }

  /** @param {string} key @returns {any} */
  get(key) {
    try {
      return JSON.parse(localStorage.getItem(this.prefix + key) ?? "null") ?? undefined;
    } catch {
      return undefined; // storage is forbidden, which the first set will say
    }
  }

  /** @param {string} start @returns {string[]} */
  keys(start) {
    try {
      return Object.keys(localStorage).filter((key) => key.startsWith(this.prefix + start)).map((key) => key.slice(this.prefix.length));
    } catch {
      return [];
    }
  }

  /** Reviews can be made again, so they give way when there is no room. @param {string} key @param {unknown} value */
  set(key, value) {
    for (let spare; ; ) {
      try {
        return localStorage.setItem(this.prefix + key, JSON.stringify(value));
      } catch {
        spare ??= this.keys("review/").sort();
        const oldest = spare.shift();
        if (!oldest) return notify("The browser will keep no more. Save this game to a file, or delete some under Games.", true);
        this.remove(oldest);
      }
    }
  }

  /** @param {string} key */
  remove(key) {
    localStorage.removeItem(this.prefix + key);
  }
}
