import { run } from "weightlab";
import { expect, test } from "../support/fixtures.mjs";
import { startSite } from "../support/site.mjs";

test("the browser build returns Node's result on Web Workers, even after a worker fails", async ({ page }) => {
  using packageSite = await startSite("wasm/lib");
  await page.goto(packageSite.addPage(""));
  const { result, hasInjectedFailure } = await page.evaluate(async () => {
    const workers = [];
    window.Worker = class extends Worker {
      constructor(url) {
        super(url);
        workers.push(this);
      }
    };
    const { run } = await import("/browser.js");
    let hasInjectedFailure = false;
    const onProgress = ({ done }) => {
      if (done <= 30 || hasInjectedFailure) return;
      hasInjectedFailure = true;
      workers[0].dispatchEvent(new Event("error"));
    };
    return { result: await run("adaptation", { runs: 90 }, { workers: 2, onProgress }), hasInjectedFailure };
  });
  expect(hasInjectedFailure).toBe(true);
  expect(result).toStrictEqual(await run("adaptation", { runs: 90 }));
});

test("a worker that closes itself, which fires no event, is timed out and run() rejects", async ({ page }) => {
  using packageSite = await startSite("wasm/lib");
  await page.goto(packageSite.addPage(""));
  const code = await page.evaluate(async () => {
    const closeOnTask = '\n;addEventListener("message", ({ data }) => data.task && close());';
    const readyEvents = [];
    window.Worker = class extends Worker {
      constructor(url) {
        super(URL.createObjectURL(new Blob([`importScripts("${url}");`, closeOnTask], { type: "text/javascript" })));
        readyEvents.push(new Promise((resolve) => this.addEventListener("message", resolve)));
      }
    };
    // The watchdog ticks without delay, but only once every worker has started.
    const { setInterval } = window;
    window.setInterval = (tick) => setInterval(() => Promise.all(readyEvents).then(tick), 0);
    const { run } = await import("/browser.js");
    return run("adaptation", { runs: 90 }, { workers: 2 }).catch(({ problem }) => problem.code);
  });
  expect(code).toBe("workerDied");
});
