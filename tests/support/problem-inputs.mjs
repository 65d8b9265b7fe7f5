import { readInputFile } from "./test-data.mjs";

/** Expands the compact descriptions of large or binary inputs in tests/data/problems.json. */

/** `data` is a file's text, or one of `{ file }`, `{ bytes }`, `{ byteCount }`, `{ prefix, repeat, count }` and `{ rowCount, labelCount }`. */
export function expandData(data) {
  if (typeof data !== "object") return data;
  if (data.file) return readInputFile(data.file);
  if (data.bytes) return Uint8Array.from(data.bytes);
  if (data.byteCount) return new Uint8Array(data.byteCount);
  if (data.repeat) return data.prefix + data.repeat.repeat(data.count);
  const rows = Array.from({ length: data.rowCount }, (_, index) => `t,${index % data.labelCount}`);
  return `text,label\n${rows.join("\n")}`;
}

/** `values` is an array of numbers, or `{ length }` for that many zeros. */
export const expandValues = (values) => (Array.isArray(values) ? values : new Float32Array(values.length));

const validQuestion = {
  id: "cell",
  prompt: "?",
  lab: "adaptation",
  settings: { ranks: [2], runs: 1 },
  show: ["methods"],
  values: { cell: { table: "methods", row: { method: "full" }, column: "field" } },
  answer: { kind: "number", value: "cell" },
};

/** Returns `text`, or else a sheet's JSON in which each of `questions` overrides fields of a valid question. */
export function expandSheet({ text, questions }) {
  if (text !== undefined) return text;
  const expanded = questions.map((overrides) => ({ ...validQuestion, ...overrides }));
  return JSON.stringify({ weightlabSheet: 1, title: "Sheet", questions: expanded });
}
