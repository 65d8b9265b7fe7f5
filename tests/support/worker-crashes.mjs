import { once } from "node:events";
import { Worker } from "node:worker_threads";

const readyWorkers = new WeakSet();
process.on("worker", (worker) => worker.once("message", () => readyWorkers.add(worker)));

/** Resolves when `worker` has exited. */
async function terminateWhenReady(worker) {
  // The pool treats an exit before the ready message as "workers are blocked", and falls back to the main thread.
  if (!readyWorkers.has(worker)) await once(worker, "message");
  await worker.terminate();
}

/**
 * Until the test ends, the first `limit` workers that are sent a task are terminated instead of receiving it, so no
 * task can finish before its crash. Returns the sets of workers that crashed and that received tasks.
 */
export function mockWorkerCrashes(testContext, limit = Infinity) {
  const [crashedWorkers, healthyWorkers] = [new Set(), new Set()];
  const exits = [];
  const { postMessage } = Worker.prototype;
  testContext.mock.method(Worker.prototype, "postMessage", function (message) {
    if ("task" in message) {
      if (crashedWorkers.has(this)) return;
      if (crashedWorkers.size < limit) {
        crashedWorkers.add(this);
        exits.push(terminateWhenReady(this));
        return;
      }
      healthyWorkers.add(this);
    }
    postMessage.call(this, message);
  });
  // A later test must not inherit an exiting worker. Idle workers are unreferenced, so a timer keeps the process alive.
  testContext.after(async () => {
    const keepAliveTimer = setInterval(() => {}, 1000);
    await Promise.all(exits).finally(() => clearInterval(keepAliveTimer));
  });
  return { crashedWorkers, healthyWorkers };
}
