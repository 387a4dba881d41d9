// The reader's progress in localStorage, shared by every open tab.

import { createTables, parseProgress, serializeProgress } from "./format.js";

/** @typedef {import("./format.js").Tables} Tables */
/** @typedef {(tables: Tables) => void} Edit It may be replayed, so it must not read the page. */

const KEY = "fitline.progress";
const DAMAGED_KEY = "fitline.progress.damaged";
const PROBE_KEY = "fitline.progress.probe";
const PROBE_LENGTH = 20_000; // characters: the written answers of a long paper

export class ProgressStore {
  tables = createTables();
  /** @type {"saved" | "damaged" | "newer" | "blocked"} */
  state = "saved";
  /** What storage held at the last read or write. @type {string | null | undefined} */
  #json;
  /** Replayed over each read, until storage accepts them. @type {Edit[]} */
  #unsavedEdits = [];
  #isWritable = probeStorage();
  #isDamaged = false;
  /** @type {Set<() => void>} */
  #listeners = new Set();

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#read();
    // A cached or frozen page misses storage events, so read again before each input too.
    for (const type of ["storage", "pageshow", "focusin", "pointerdown", "beforeinput"]) {
      addEventListener(type, () => this.refresh(), { capture: true, signal });
    }
  }

  get hasUnsavedEdits() {
    return this.#unsavedEdits.length > 0;
  }

  /** Calls `listener` now, and after every change. @param {() => void} listener */
  subscribe(listener) {
    this.#listeners.add(listener);
    listener();
  }

  /** Picks up what another tab has saved. */
  refresh() {
    if (this.#read()) this.#notify();
  }

  /** Applies `edit` to what is stored now, so that another tab's work is kept. @param {Edit} edit */
  update(edit) {
    this.#read();
    edit(this.tables);
    if (!this.#write()) this.#unsavedEdits.push(edit);
    this.#notify();
  }

  /** Like `update`, but changes nothing unless the result is saved. @param {Edit} edit */
  updateAtomically(edit) {
    this.#read();
    edit(this.tables);
    const isSaved = this.#write();
    if (!isSaved) {
      this.#json = undefined;
      this.#isWritable = probeStorage();
      this.#read();
    }
    this.#notify();
    return isSaved;
  }

  reset() {
    this.#read();
    if (this.state === "newer") return;
    this.#unsavedEdits = [];
    this.#json = undefined;
    try {
      localStorage.removeItem(KEY);
      localStorage.removeItem(DAMAGED_KEY);
    } catch {
      // Blocked storage holds nothing to remove.
    }
    this.#isWritable = probeStorage();
    this.refresh();
  }

  /** Returns whether storage has changed since the last read or write. */
  #read() {
    let json = null;
    try {
      json = localStorage.getItem(KEY);
    } catch {
      this.#isWritable = false;
    }
    if (json === this.#json) return false;
    this.#json = json;
    const { tables, validity } = parseProgress(json ?? serializeProgress(createTables()));
    this.tables = tables;
    for (const edit of this.#unsavedEdits) edit(tables);
    this.#isDamaged = validity === "damaged" || validity === "unrecognised";
    if (validity === "newer") this.state = "newer";
    else if (!this.#isWritable) this.state = "blocked";
    else this.state = this.#isDamaged ? "damaged" : "saved";
    return true;
  }

  /** Returns whether the tables were saved. */
  #write() {
    if (this.state === "newer") return false;
    try {
      const json = serializeProgress(this.tables);
      if (this.#isDamaged) localStorage.setItem(DAMAGED_KEY, this.#json ?? "");
      localStorage.setItem(KEY, json);
      this.#json = json;
      this.#unsavedEdits = [];
      this.#isDamaged = false;
      this.#isWritable = true;
    } catch {
      this.#isWritable = false;
    }
    this.state = this.#isWritable ? "saved" : "blocked";
    return this.#isWritable;
  }

  #notify() {
    for (const listener of this.#listeners) listener();
  }
}

/** @param {string} id @param {import("./format.js").Result} result @returns {Edit} */
export function setResult(id, result) {
  const time = Date.now();
  return ({ results, resultTimes }) => {
    results.set(id, result);
    resultTimes.set(id, time);
  };
}

/** Full storage can still be read, so only a write shows whether saving works. */
function probeStorage() {
  try {
    localStorage.setItem(PROBE_KEY, "?".repeat(PROBE_LENGTH));
    localStorage.removeItem(PROBE_KEY);
    return true;
  } catch {
    return false;
  }
}
