/** One JSON value in sessionStorage: it survives a reload and Back, and tabs do not share it. */

export class SessionStore {
  /** @param {string} name */
  constructor(name) {
    this.key = `fitline:${location.pathname}:${name}`;
  }

  /** The saved value, or undefined if there is none or storage is blocked. */
  load() {
    try {
      return JSON.parse(sessionStorage.getItem(this.key) ?? "");
    } catch {
      return undefined;
    }
  }

  /** Returns false if storage is blocked or full. @param {unknown} value */
  save(value) {
    try {
      // A failed write must not leave the previous value to be restored.
      sessionStorage.removeItem(this.key);
      sessionStorage.setItem(this.key, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }
}
