// A typeset formula's characters are not its text: a fraction has no slash, a root no brackets.

import { createElement, findClosest, queryAll, queryRequired } from "./dom.js";
import { Popup } from "./popup.js";

const FORMULA = ".maths[data-tex]";
const CONTROLS = "a, label, summary, button";

/** @param {AbortSignal} signal */
export function enableFormulaCopying(signal) {
  document.addEventListener("copy", copySelectionAsText, { signal });

  const menu = new Popup({ role: "dialog", "aria-label": "Copy this formula" }, signal);
  /** @param {MouseEvent} event */
  const handleClick = ({ target }) => {
    if (findClosest(target, ".fitline-popup")) return;
    const formula = findClosest(target, FORMULA);
    const isOpen = formula?.contains(menu.anchor);
    if (formula && !isOpen && !formula.closest(CONTROLS) && getSelection()?.isCollapsed) {
      showCopyMenu(menu, formula);
    } else menu.hide();
  };
  /** @param {KeyboardEvent} event */
  const handleKey = (event) => {
    if (event.key !== "Enter" || findClosest(event.target, `${CONTROLS}, input, textarea`)) return;
    const formula =
      findClosest(event.target, FORMULA) ?? findClosest(getSelection()?.focusNode, FORMULA);
    if (!formula) return;
    event.preventDefault();
    showCopyMenu(menu, formula).focus();
  };
  document.addEventListener("click", handleClick, { signal });
  document.addEventListener("keydown", handleKey, { signal });
}

/** Away from its page, a formula's number would read as a factor. @param {HTMLElement} formula */
function getUnnumberedSource({ dataset: { tex = "", text = "", equation } }) {
  if (!equation) return { tex: tex.trim(), text };
  return {
    tex: tex.replace(`\\tag{${equation}}`, "").trim(),
    text: text.endsWith(`(${equation})`) ? text.slice(0, text.lastIndexOf("(")).trim() : text,
  };
}

/** Returns the menu's first button. @param {Popup} menu @param {HTMLElement} formula */
function showCopyMenu(menu, formula) {
  const { tex, text } = getUnnumberedSource(formula);
  const status = createElement("span", { role: "status" });
  /** @param {string} label @param {string} value */
  const createCopyButton = (label, value) => {
    const button = createElement("button", { type: "button" }, label);
    button.onclick = async () => {
      try {
        await navigator.clipboard.writeText(value);
        status.textContent = "Copied.";
      } catch {
        source.textContent = value;
        getSelection()?.selectAllChildren(source);
        status.textContent = "The browser refused. Copy the selected text.";
      }
    };
    return button;
  };
  const source = createElement("code", { tabindex: "0" }, tex);
  const texButton = createCopyButton("Copy TeX", tex);
  const anchor = formula.querySelector("mjx-math") ?? formula;
  menu.show(anchor, source, texButton, createCopyButton("Copy text", text), status);
  return texButton;
}

/** @param {ClipboardEvent} event */
function copySelectionAsText(event) {
  const selection = getSelection();
  if (!selection || selection.isCollapsed || findClosest(event.target, "input, textarea")) return;
  // Part of a formula would be another formula, so the range grows to whole ones.
  const range = selection.getRangeAt(0).cloneRange();
  const first = findClosest(range.startContainer, FORMULA);
  const last = findClosest(range.endContainer, FORMULA);
  if (first) range.setStartBefore(first);
  if (last) range.setEndAfter(last);
  const copy = createElement("div", { class: "md-typeset" }, range.cloneContents());
  const formulas = queryAll(copy, FORMULA);
  if (!formulas.length) return;

  if (first && first === last) copy.replaceChildren(getUnnumberedSource(first).text);
  for (const formula of formulas) {
    formula.querySelector("mjx-container")?.replaceWith(formula.dataset.text ?? "");
  }
  // innerText gives line breaks, and omits hidden answers, only for a rendered element.
  const parent = findClosest(range.commonAncestorContainer, "*") ?? queryRequired(document, "body");
  copy.style.position = "fixed";
  parent.append(copy);
  for (const element of queryAll(copy, "*")) {
    if (!element.checkVisibility() || element.matches(".headerlink")) element.remove();
  }
  // biome-ignore lint/performance/useDomNodeTextContent: textContent has no line breaks
  event.clipboardData?.setData("text/plain", copy.innerText.trim());
  event.clipboardData?.setData("text/html", copy.innerHTML);
  copy.remove();
  event.preventDefault();
}
