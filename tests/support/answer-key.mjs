import { execFileSync } from "node:child_process";

/** Runs the built `weightlab` command with `args` and optional standard `input`, and returns its output as a Buffer. */
export const runWeightlab = (args, input) =>
  execFileSync(process.execPath, ["wasm/lib/command.js", ...args], { input, maxBuffer: 1e8, stdio: "pipe" });

/** Returns one student's questions and answers. `sheet` is a built-in sheet's name, a path, or "-" for `input`. */
export const getAnswerKey = (sheet, studentId, input) =>
  JSON.parse(runWeightlab(["exercises", sheet, "--seeds", studentId, "--format", "json"], input))[0].questions;
