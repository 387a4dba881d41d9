/**
 * Calls `initialize` for the page that loaded the running script. Call it at an entry's top level.
 *
 * Material's instant navigation replaces the content container, then runs the scripts inside it
 * again. `signal` aborts at that replacement: pass it to each listener on `window` or `document`.
 * @param {(signal: AbortSignal) => void} initialize
 */
export function initializePage(initialize) {
  const script = document.currentScript;
  if (!script?.isConnected) return; // the reader left before the script arrived
  const controller = new AbortController();
  const observer = new MutationObserver(() => {
    if (script.isConnected) return;
    observer.disconnect();
    controller.abort();
  });
  observer.observe(document.body, { childList: true });
  initialize(controller.signal);
}
