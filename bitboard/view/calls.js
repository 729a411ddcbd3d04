// The page's calls to the engine.
import { capital } from "./dom.js";
import { notify } from "./controls.js";

/** The program has stopped, or is too busy. */
class Unreachable extends Error {}

/**
 * @param {string} name @param {object} request
 * @param {{signal?: AbortSignal, each?: (value: any) => void}} options
 * @returns {Promise<any>} the last value of the answer
 */
export async function call(name, request, { signal, each } = {}) {
  const lost = () => {
    throw new Unreachable("The engine does not answer. Start the program again; your games are kept.");
  };
  const response = await fetch(`/api/${name}`, { method: "POST", body: JSON.stringify(request), signal }).catch(lost);
  if (!response.ok || !response.body) throw new (response.status === 429 ? Unreachable : Error)(`${capital((await response.text()).trim())}.`);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let value, rest = "";
  for (let chunk; !(chunk = await reader.read().catch(lost)).done; ) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    if (lines.length === 0) continue;
    value = JSON.parse(lines[lines.length - 1]); // each value replaces those before it
    if (value.error) throw new Error(`${capital(value.error)}.`);
    each?.(value);
  }
  return value;
}

/** @typedef {{value?: any, done: boolean, error?: string, stop: AbortController, wanted: boolean}} Answer */

/** @type {Map<string, Answer>} */
const answers = new Map();
let redraw = () => {};
let unreachable = false;

/**
 * Returns the answer so far, and asks for it if that has not been done. The page is drawn again as
 * the answer grows. A call ends with the first drawing that does not need it.
 * @param {string} name @param {object} request @param {(value: any) => void} [finished]
 */
export function need(name, request, finished) {
  const key = name + JSON.stringify(request), known = answers.get(key);
  if (known) return Object.assign(known, { wanted: true });
  /** @type {Answer} */
  const answer = { done: false, stop: new AbortController(), wanted: true };
  const { signal } = answer.stop;
  const each = (/** @type {unknown} */ value) => {
    if (unreachable) notify("");
    [answer.value, unreachable] = [value, false];
    redraw();
  };
  const ask = async () => {
    try {
      const value = await call(name, request, { signal, each });
      if (signal.aborted) return;
      answer.done = true;
      finished?.(value);
    } catch (error) {
      if (signal.aborted || !(error instanceof Error)) return;
      if ((unreachable = error instanceof Unreachable)) setTimeout(ask, 1000);
      else answer.error = error.message;
      notify(error.message, true);
    }
    redraw();
  };
  answers.set(key, answer);
  ask();
  return answer;
}

/** Draws the page, and ends the calls that it no longer needs. @param {() => void} drawPage */
export function drawWithCalls(drawPage) {
  redraw = () => drawWithCalls(drawPage);
  for (const answer of answers.values()) answer.wanted = false;
  drawPage();
  for (const [key, { wanted, stop }] of answers) {
    if (wanted) continue;
    stop.abort();
    answers.delete(key);
  }
}
