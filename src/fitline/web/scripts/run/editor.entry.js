/** The code editor. It is fetched only when a reader asks to run a snippet. */

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { HighlightStyle, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";

/** @typedef {{getCode: () => string, setCode: (code: string) => void}} Editor */
/** @typedef {(parent: HTMLElement, code: string, onRun: () => void) => Editor} CreateEditor */

// The colours of the page's own listings, in either scheme.
const HIGHLIGHT_STYLE = HighlightStyle.define(
  Object.entries({
    keyword: tags.keyword,
    string: tags.string,
    number: tags.number,
    comment: tags.comment,
    operator: tags.operator,
  }).map(([name, tag]) => ({ tag, color: `var(--md-code-hl-${name}-color)` })),
);

/** @type {CreateEditor} */
function createEditor(parent, code, onRun) {
  const runKey = {
    key: "Mod-Enter",
    run: () => {
      onRun();
      return true;
    },
  };
  const view = new EditorView({
    parent,
    doc: code,
    extensions: [
      history(),
      keymap.of([runKey, ...defaultKeymap, ...historyKeymap]),
      pythonLanguage,
      indentUnit.of("    "),
      syntaxHighlighting(HIGHLIGHT_STYLE),
      EditorView.contentAttributes.of({ "aria-label": "Python code", tabindex: "0" }),
    ],
  });
  return {
    getCode: () => view.state.doc.toString(),
    setCode: (insert) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } }),
  };
}

document.currentScript?.dispatchEvent(new CustomEvent("data", { detail: createEditor }));
