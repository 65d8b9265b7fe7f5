export * from "./model-config.ts";
export * from "./training-script.ts";
