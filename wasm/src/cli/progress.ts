import type { MessageCatalog } from "#wasm/locales";
import type { Progress } from "#wasm/runtime";

const initialDelayMilliseconds = 400;
const redrawMilliseconds = 100;
const barWidth = 24;
const eraseLine = "\r\x1b[K";

/** A progress bar on stderr, drawn only on a terminal and after `initialDelayMilliseconds`. */
export function createProgressBar(messages: MessageCatalog): { update(progress: Progress): void; clear(): void } {
  const startTime = performance.now();
  let nextDrawTime = initialDelayMilliseconds;
  return {
    update({ fraction }) {
      const elapsed = performance.now() - startTime;
      if (!process.stderr.isTTY || elapsed < nextDrawTime || fraction === 0) return;
      nextDrawTime = elapsed + redrawMilliseconds;
      const bar = "#".repeat(Math.round(fraction * barWidth)).padEnd(barWidth, "-");
      const remaining = messages.cli.timeRemaining(Math.ceil((elapsed * (1 - fraction)) / fraction / 1000));
      process.stderr.write(`${eraseLine}[${bar}] ${Math.floor(fraction * 100)}%, ${remaining}`);
    },
    clear() {
      if (nextDrawTime > initialDelayMilliseconds) process.stderr.write(eraseLine);
    },
  };
}
