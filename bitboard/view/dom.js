// People's text reaches a page only as text nodes and attribute values.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes */

/** @type {WeakMap<Element, Record<string, unknown>>} */
const handlers = new WeakMap();

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** A child that is left out keeps its place, so that morph matches those after it. @param {Child} child */
const nodeOf = (child) => (child instanceof Node ? child : new Text(child === false ? "" : String(child ?? "")));

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {Child[]} children */
function dress(element, attributes, children) {
  /** @type {Record<string, unknown>} */
  const own = {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) own[name] = value;
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : String(value));
  }
  handlers.set(Object.assign(element, own), own);
  for (const child of children) element.append(nodeOf(child));
  return element;
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export const make = (tag, attributes = {}, ...children) => dress(document.createElement(tag), attributes, children);

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export const draw = (tag, attributes = {}, ...children) => dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * Gives an element new children by changing those that it has, so that the focus, the scrolling
 * and a click that has begun outlast an update.
 * @param {Element} parent @param {Child[]} children
 */
export function morph(parent, children) {
  const olds = [...parent.childNodes];
  children.map(nodeOf).forEach((fresh, i) => {
    const old = olds[i];
    if (!old) parent.append(fresh);
    else if (old instanceof Text && fresh instanceof Text) old.data = fresh.data;
    else if (old instanceof Element && fresh instanceof Element && old.tagName === fresh.tagName && old.id === fresh.id) morphElement(old, fresh);
    else old.replaceWith(fresh);
  });
  for (const old of olds.slice(children.length)) old.remove();
}

/** @param {Element} old @param {Element} fresh */
function morphElement(old, fresh) {
  if (old instanceof HTMLInputElement && fresh instanceof HTMLInputElement) {
    if (old.defaultValue !== fresh.defaultValue) old.value = fresh.value;
    old.checked = fresh.checked;
  }
  if (old instanceof HTMLOptionElement && old.defaultSelected !== fresh.hasAttribute("selected")) old.selected = !old.defaultSelected;
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  const dropped = Object.keys(handlers.get(old) ?? {}).map((name) => [name, null]);
  handlers.set(Object.assign(old, Object.fromEntries(dropped), handlers.get(fresh)), handlers.get(fresh) ?? {});
  morph(old, [...fresh.childNodes]);
}

/** @param {string} text */
export const capital = (text) => text[0].toUpperCase() + text.slice(1);

/** @param {number} count @param {string} noun */
export const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
