// node time-per-run.mjs RUNS WIDTH: prints weightlab's time per run, measured as the plain JavaScript peer's is.
import { run } from "weightlab";
import { measureMilliseconds } from "./measure.mjs";

const [runs, width] = process.argv.slice(2).map(Number);
const options = { workers: 1, tables: ["methods"] };
await run("adaptation", { width, runs: Math.ceil(runs / 5) }, options);
console.log(
  JSON.stringify({ msPerRun: (await measureMilliseconds(() => run("adaptation", { width, runs }, options))) / runs }),
);
