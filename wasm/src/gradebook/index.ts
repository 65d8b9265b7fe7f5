export * from "./answer-key.ts";
export * from "./moodle.ts";
export * from "./scorm.ts";
