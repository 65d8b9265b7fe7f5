import { spawnSync } from "node:child_process";
import which from "which";

/** An expected failure, which is reported by its message without a stack trace. */
export class TaskError extends Error {}

export const findExecutable = (name: string): string | null => which.sync(name, { nothrow: true });

/** Runs `program` to completion. Its output goes to stderr by default, because `npm pack` owns stdout. */
export function runProgram(program: string, args: string[], output: "stdout" | "stderr" = "stderr"): void {
  const { status, error } = spawnSync(program, args, { stdio: [0, output === "stdout" ? 1 : 2, 2] });
  if (status !== 0) throw new TaskError(`${program} ${args.join(" ")} failed${error ? `: ${error.message}` : "."}`);
}
