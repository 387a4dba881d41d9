/** Runs one job, off the page's thread. No worker is used twice, so each run starts clean. */

import { prepareInterpreter } from "./interpreter.js";

/**
 * @typedef {{kind: "loading", fraction: number} | {kind: "running" | "output-limit"}
 *   | {kind: "output" | "done" | "failed", text: string}} WorkerMessage "done" holds the error, if any.
 */

const PYODIDE_URL = new URL("../../vendor/pyodide/", location.href).href;
/** The approximate size of Pyodide, its standard library and NumPy. It scales the progress bar. */
const DOWNLOAD_BYTE_COUNT = 17_700_000;
const MAX_OUTPUT_LENGTH = 20_000;

/** @param {WorkerMessage} message */
const sendMessage = (message) => postMessage(message);

/** Pyodide reports no progress, so this counts the bytes that it fetches. */
function trackDownloads() {
  const originalFetch = fetch;
  let byteCount = 0;
  globalThis.fetch = async (...request) => {
    const response = await originalFetch(...request);
    // Pyodide never settles if its WebAssembly is missing, so the failure is reported here.
    if (!response.ok) sendMessage({ kind: "failed", text: `${response.url}: ${response.status}` });
    const counter = new WritableStream({
      write(chunk) {
        byteCount += chunk.length;
        sendMessage({ kind: "loading", fraction: Math.min(1, byteCount / DOWNLOAD_BYTE_COUNT) });
      },
    });
    response.clone().body?.pipeTo(counter);
    return response;
  };
}

function createOutputWriter() {
  const decoder = new TextDecoder();
  let outputLength = 0;
  return {
    write(/** @type {Uint8Array} */ bytes) {
      const text = decoder.decode(bytes, { stream: true });
      if (outputLength <= MAX_OUTPUT_LENGTH) {
        sendMessage({ kind: "output", text: text.slice(0, MAX_OUTPUT_LENGTH - outputLength) });
        outputLength += text.length;
        if (outputLength > MAX_OUTPUT_LENGTH) sendMessage({ kind: "output-limit" });
      }
      return bytes.length;
    },
  };
}

async function startInterpreter() {
  trackDownloads();
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(`${PYODIDE_URL}pyodide.mjs`);
  const [pyodide, numpyWheel] = await Promise.all([
    loadPyodide({ indexURL: PYODIDE_URL }),
    fetch(`${PYODIDE_URL}numpy.whl`).then((response) => response.arrayBuffer()),
  ]);
  const writer = createOutputWriter();
  pyodide.setStdout(writer);
  pyodide.setStderr(writer);
  return prepareInterpreter(pyodide, numpyWheel);
}

const interpreter = startInterpreter();

addEventListener("unhandledrejection", ({ reason }) =>
  sendMessage({ kind: "failed", text: `${reason}` }),
);

addEventListener("message", async ({ data: job }) => {
  const runJob = await interpreter;
  sendMessage({ kind: "running" });
  sendMessage({ kind: "done", text: runJob(job).slice(-MAX_OUTPUT_LENGTH) });
});
