export * from "./base64.ts";
export * from "./numbers.ts";
export * from "./objects.ts";
export * from "./text.ts";
