/** Gives each job a new Python worker, which is started while the reader is still editing. */

/** @typedef {import("./python-worker.entry.js").WorkerMessage} WorkerMessage */

export class WorkerPool {
  /** @type {Worker | undefined} */
  worker;
  /** Set while a job is assigned to the worker. @type {((message: WorkerMessage) => void) | undefined} */
  listener;
  hasDownloaded = false;

  /** @param {URL} workerUrl */
  constructor(workerUrl) {
    this.workerUrl = workerUrl;
  }

  startWorker() {
    const worker = new Worker(this.workerUrl, { type: "module" });
    /** @param {WorkerMessage} message */
    const handleMessage = (message) => {
      if (worker !== this.worker) return;
      this.hasDownloaded ||= message.kind === "running";
      if (this.listener) this.listener(message);
      else if (message.kind === "failed") this.terminateWorker(); // the next job tries again
    };
    worker.onmessage = ({ data }) => handleMessage(data);
    worker.onerror = () => handleMessage({ kind: "failed", text: "its worker did not load" });
    return worker;
  }

  /** The worker that is to receive the job. @param {(message: WorkerMessage) => void} listener */
  acquireWorker(listener) {
    this.listener = listener;
    this.worker ??= this.startWorker();
    return this.worker;
  }

  /** Python can be neither interrupted nor reset, so its worker is replaced. */
  releaseWorker() {
    this.terminateWorker();
    if (this.hasDownloaded) this.worker = this.startWorker();
  }

  terminateWorker() {
    this.worker?.terminate();
    this.worker = this.listener = undefined;
  }
}
