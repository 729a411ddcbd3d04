import { byId, draw, make, morph } from "./dom.js";

/** @typedef {Record<string, (() => unknown) | false | undefined>} Ways what each button and key does, if anything */

/** @type {Record<string, {label: string, key: string, icon: string}>} */
const STEPS = {
  earlier: { label: "Previous marked move", key: "P", icon: "M9 6l-6 6 6 6M13 9a3.5 3.5 0 1 1 3.5 3.5v2M16.5 18v.1" },
  first: { label: "Start", key: "Home", icon: "M6 6v12M17 6l-6 6 6 6" },
  back: { label: "Back", key: "ArrowLeft", icon: "M15 6l-6 6 6 6" },
  forward: { label: "Forward", key: "ArrowRight", icon: "M9 6l6 6-6 6" },
  last: { label: "End", key: "End", icon: "M18 6v12M7 6l6 6-6 6" },
  later: { label: "Next marked move", key: "N", icon: "M15 6l6 6-6 6M4 9a3.5 3.5 0 1 1 3.5 3.5v2M7.5 18v.1" },
};

/** A button for each step that is named. One that leads nowhere keeps the focus. @param {Ways} ways */
export const stepButtons = (ways) =>
  Object.entries(STEPS).filter(([id]) => id in ways).map(([id, { label, key, icon }]) =>
    make("button", { id, "aria-label": label, title: `${label} (${key.replace("Arrow", "")})`, "aria-disabled": !ways[id], onclick: ways[id] || undefined },
      draw("svg", { viewBox: "0 0 24 24", class: "icon" }, draw("path", { d: icon }))));

/** Binds the steps' keys. Any other way is named by its key, in capitals if that is a letter. @param {() => Ways} ways */
export function bindKeys(ways) {
  addEventListener("keydown", (event) => {
    const typing = event.target instanceof Element && event.target.closest("input:not([type=checkbox]), textarea, select, dialog");
    if (typing || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
    const name = Object.keys(STEPS).find((id) => STEPS[id].key === key) ?? key, now = ways();
    if (name in now) event.preventDefault();
    if (now[name]) now[name]();
  });
}

let noticeTimer = 0;

/** Says something at the foot of the window. A problem stays until it is closed. @param {string} text */
export function notify(text, isProblem = false) {
  const box = byId("notice");
  morph(box, text ? [make("span", {}, text), make("button", { "aria-label": "Close", onclick: () => notify("") }, "×")] : []);
  box.classList.toggle("problem", isProblem);
  clearTimeout(noticeTimer);
  if (!isProblem) noticeTimer = setTimeout(() => box.replaceChildren(), 4000);
}

/** @param {string} link */
export async function copyLink(link) {
  try {
    await navigator.clipboard.writeText(link);
    notify(`Copied ${link}`);
  } catch {
    notify(`Copy this link: ${link}`, true);
  }
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** On a phone, what changes the board is often a screen below it. @param {Element} board */
export function reveal(board) {
  const { top, bottom } = board.getBoundingClientRect();
  if (top < -1 || bottom > innerHeight + 1) board.scrollIntoView();
}

/** Scrolls a list, but not the page, to its current item. @param {Element | null} list */
export function follow(list) {
  const item = list?.querySelector("[aria-current]")?.getBoundingClientRect(), box = list?.getBoundingClientRect();
  if (list && item && box && (item.top < box.top || item.bottom > box.bottom)) list.scrollTop += item.top - box.top - (box.height - item.height) / 2;
}
