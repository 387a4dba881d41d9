/** Run and edit: replace a snippet's listing with an editor, and run its code in a worker. */

import { createElement, queryAll, queryRequired } from "../site/dom.js";
import { loadData } from "../site/files.js";
import { initializePage } from "../site/lifecycle.js";
import { WorkerPool } from "./worker-pool.js";

const SCRIPT_URL = /** @type {HTMLScriptElement} */ (document.currentScript).src;
const pool = new WorkerPool(new URL("python-worker.js", SCRIPT_URL));

/** @type {SnippetRunner | undefined} */
let activeRunner;
/** @type {() => Promise<any>} */
const loadEditor = () => loadData(new URL("editor.js", SCRIPT_URL));
/** @type {import("./editor.entry.js").CreateEditor | undefined} */
let createEditor;

class SnippetRunner {
  /** @type {import("./editor.entry.js").Editor | undefined} */
  editor;

  /** @param {HTMLElement} snippet */
  constructor(snippet) {
    this.snippet = snippet;
    /** @type {import("./interpreter.js").Job} */
    this.job = JSON.parse(snippet.dataset.runnable ?? "");
    this.originalCode = this.job.files[this.job.name].trimEnd();
    this.output = this.getPart("output");
    this.getPart("run").onclick = () =>
      activeRunner === this ? this.finishRun("Stopped.") : this.runCode();
    this.getPart("reset").onclick = () => this.resetCode();
  }

  /** @param {string} name */
  getPart(name) {
    return queryRequired(this.snippet, `[data-part="${name}"]`);
  }

  /** @type {(state: "idle" | "loading" | "running", status: string) => void} */
  setState(state, status) {
    this.snippet.dataset.state = state;
    this.getPart("status").textContent = status;
    this.getPart("run").textContent =
      state !== "idle" ? "Stop" : this.editor ? "Run" : "Run and edit";
  }

  async runCode() {
    if (location.protocol === "file:") {
      this.getPart("from-disk").hidden = false;
      return;
    }
    activeRunner?.finishRun("Stopped, to run other code.");
    activeRunner = this;
    this.getPart("progress").removeAttribute("value");
    this.setState(
      "loading",
      pool.hasDownloaded ? "Starting Python…" : "Fetching Python. This happens once.",
    );
    const worker = pool.acquireWorker((message) => this.handleMessage(message));
    createEditor ??= await loadEditor().catch(() => undefined);
    if (worker !== pool.worker) return; // stopped while the editor was loading
    if (!createEditor) return this.handleMessage({ kind: "failed", text: "no editor" });
    this.editor ??= createEditor(this.getPart("editor"), this.originalCode, () => this.runCode());
    this.snippet.classList.add("has-editor");
    const { name, files } = this.job;
    worker.postMessage({ name, files: { ...files, [name]: this.editor.getCode() } });
  }

  /** @param {string} status */
  finishRun(status) {
    activeRunner = undefined;
    pool.releaseWorker();
    this.setState("idle", status);
  }

  resetCode() {
    if (activeRunner === this) this.finishRun("");
    this.editor?.setCode(this.originalCode);
    this.snippet.classList.remove("has-output");
    this.setState("idle", "Back to the code on the page.");
  }

  /** @param {import("./python-worker.entry.js").WorkerMessage} message */
  handleMessage(message) {
    switch (message.kind) {
      case "loading":
        this.getPart("progress").setAttribute("value", `${message.fraction}`);
        if (message.fraction > 0.98) this.setState("loading", "Starting Python…");
        return;
      case "running":
        this.output.replaceChildren();
        this.snippet.classList.add("has-output");
        return this.setState("running", "Running…");
      case "output":
        return this.output.append(message.text);
      case "output-limit":
        return this.finishRun("Stopped: the code printed too much.");
      case "failed":
        return this.finishRun(
          this.snippet.dataset.state === "loading"
            ? `Python did not load (${message.text}). Check your connection, and try again.`
            : `Python crashed (${message.text}).`,
        );
      case "done":
        if (message.text) {
          this.output.append(createElement("span", { class: "traceback" }, message.text));
          return this.finishRun("The code stopped with an error. The last line says why.");
        }
        return this.finishRun(
          this.output.textContent
            ? "Done. Change the code, and run it again."
            : "Done. It printed nothing: add a print().",
        );
    }
  }
}

initializePage((signal) => {
  for (const snippet of queryAll(document, "[data-runnable]")) new SnippetRunner(snippet);
  signal.addEventListener("abort", () => pool.terminateWorker());
});
