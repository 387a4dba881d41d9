import { createElement, findClosest } from "./dom.js";

/**
 * Loads text that the build wrapped in a script, since a page opened from disk may not fetch().
 * @param {string | URL} url
 * @returns {Promise<string>}
 */
export function loadData(url) {
  return new Promise((resolve, reject) => {
    const script = createElement("script", { src: String(url) });
    script.addEventListener("data", (event) => resolve(Reflect.get(event, "detail")));
    script.onload = script.onerror = () => {
      script.remove();
      reject(new Error(`${url} dispatched no "data" event.`)); // ignored once resolved
    };
    document.head.append(script);
  });
}

/** @param {string} fileName @param {string} text @param {string} type A media type. */
export function downloadText(fileName, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  createElement("a", { href, download: fileName }).click();
}

/** A browser ignores `download` on a file: link, and shows the JSON. @param {AbortSignal} signal */
export function enableNotebookDownloads(signal) {
  if (location.protocol !== "file:") return;
  /** @param {MouseEvent} event */
  const handleClick = async (event) => {
    const link = findClosest(event.target, "a[href$='.ipynb']");
    if (!(link instanceof HTMLAnchorElement) || link.protocol !== "file:") return;
    event.preventDefault();
    const fileName = decodeURIComponent(link.pathname.replace(/.*\//, ""));
    try {
      downloadText(fileName, await loadData(`${link.href}.js`), "application/x-ipynb+json");
    } catch {
      location.assign(link.href); // a notebook that the build only copied has no script
    }
  };
  document.addEventListener("click", handleClick, { signal });
}
