/** A cancellable, eased animation. */

export class Tween {
  frameId = 0;

  /** Call `onFrame` with a progress that rises from 0 to 1. @type {(durationMs: number, onFrame: (progress: number) => void) => void} */
  start(durationMs, onFrame) {
    this.stop();
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return onFrame(1);
    const startTime = performance.now();
    const renderFrame = () => {
      const elapsedFraction = Math.min(1, (performance.now() - startTime) / durationMs);
      if (elapsedFraction < 1) this.frameId = requestAnimationFrame(renderFrame);
      onFrame(elapsedFraction * elapsedFraction * (3 - 2 * elapsedFraction));
    };
    renderFrame();
  }

  stop() {
    cancelAnimationFrame(this.frameId);
  }
}

/** @type {(from: number, to: number, progress: number) => number} */
export const interpolateLinear = (from, to, progress) => from * (1 - progress) + to * progress;
