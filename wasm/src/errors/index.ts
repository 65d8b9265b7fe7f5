export * from "./problem.ts";
export * from "./serialize.ts";
export * from "./weightlab-error.ts";
