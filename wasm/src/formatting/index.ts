export * from "./findings.ts";
export * from "./names.ts";
export * from "./table.ts";
export * from "./writers.ts";
