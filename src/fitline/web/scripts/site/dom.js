/**
 * Strings among `children` become text nodes, never HTML.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 */
export function createElement(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @param {ParentNode} root @param {string} selector */
export function queryAll(root, selector) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/** For an element that the build always writes. @param {ParentNode} root @param {string} selector */
export function queryRequired(root, selector) {
  const element = root.querySelector(selector);
  if (!element) throw new Error(`No element matches the selector "${selector}".`);
  return /** @type {HTMLElement} */ (element);
}

/** @param {EventTarget | null | undefined} node @param {string} selector */
export function findClosest(node, selector) {
  const element = node instanceof Text ? node.parentElement : node;
  return element instanceof Element
    ? /** @type {HTMLElement | null} */ (element.closest(selector))
    : null;
}

/** @param {Element | null | undefined} element */
export function cloneChildren(element) {
  return [...(element?.cloneNode(true).childNodes ?? [])];
}
