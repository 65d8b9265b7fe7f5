// Writes wasm/generated: the compiled core, its types, and the labs' declarations as TypeScript.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import type { Column, LabDeclaration, Setting, TableDeclaration } from "../generated/core.js";

const outputDirectory = "wasm/generated";

const formatUnion = (names: readonly string[]) =>
  [...new Set(names)].map((name) => JSON.stringify(name)).join(" | ") || "never";

function formatSettingType({ name, type, choices, choiceKind, maxItems }: Setting): string {
  const isAnyString = choices.length === 0 || choiceKind === "tokens";
  const itemType = type === "integer" || type === "real" ? "number" : isAnyString ? "string" : formatUnion(choices);
  return `${name}: ${maxItems > 0 ? `(${itemType})[]` : itemType};`;
}

function formatColumnType({ name, kind, terms, isNullable, isOptional, listAxis }: Column): string {
  const scalarTypes: Partial<Record<Column["kind"], string>> = {
    flag: "boolean",
    term: formatUnion(terms),
    text: "string",
    series: "string",
  };
  const itemType = (scalarTypes[kind] ?? "number") + (isNullable ? " | null" : "");
  return `${name}${isOptional ? "?" : ""}: ${listAxis === "none" ? itemType : `(${itemType})[]`}`;
}

const formatTableType = ({ id, columns }: TableDeclaration) =>
  `${id}: { ${columns.map(formatColumnType).join("; ")} }[];`;

function formatLabType({ name, settings, tables, figures }: LabDeclaration): string {
  const formatBlock = (lines: string[]) => `{\n${lines.map((line) => `      ${line}\n`).join("")}    }`;
  return `  ${name}: {
    settings: ${formatBlock(settings.map(formatSettingType))};
    tables: ${formatBlock(tables.map(formatTableType))};
    standard: ${formatUnion(tables.filter(({ listing }) => listing === "standard").map(({ id }) => id))};
    figure: ${formatUnion(figures)};
  };\n`;
}

/** The enum values that every message catalog must translate. Findings have whole sentences instead. */
const listTerms = ({ settings, tables }: LabDeclaration): string[] => [
  ...settings.flatMap(({ choiceKind, choices }) => (choiceKind === "terms" ? choices : [])),
  ...tables.flatMap(({ source, columns }) => (source === "otherTables" ? [] : columns.flatMap(({ terms }) => terms))),
];

interface SchemaExporter {
  listLabDeclarations(): LabDeclaration[];
  generateTypeScript(): string;
}

async function loadSchemaExporter(): Promise<SchemaExporter> {
  const { default: createModule } = await import(pathToFileURL("build/wasm/schema_exporter.js").href);
  const module = await WebAssembly.compile(readFileSync("build/wasm/schema_exporter.wasm"));
  return createModule({
    instantiateWasm: (imports: WebAssembly.Imports, onInstance: (instance: WebAssembly.Instance) => void) =>
      onInstance(new WebAssembly.Instance(module, imports)),
  });
}

export async function generateSources(): Promise<void> {
  mkdirSync(outputDirectory, { recursive: true });
  const writeOutput = (name: string, text: string) => writeFileSync(`${outputDirectory}/${name}`, text);
  copyFileSync("build/wasm/core.js", `${outputDirectory}/core.js`);
  // Compression shortens the string literal that the browser must parse before the first result.
  const compressed = gzipSync(readFileSync("build/wasm/core.wasm"));
  writeOutput("binary.ts", `export const gzippedCore: string = "${compressed.toString("base64")}";\n`);

  const exporter = await loadSchemaExporter();
  writeOutput(
    "core.d.ts",
    `${exporter.generateTypeScript()}export default function createCore(options: object): Promise<Core>;\n`,
  );
  const labs = exporter.listLabDeclarations();
  // The `terms` of each column are needed only for the types.
  const labsJson = JSON.stringify(labs, (key, value) => (key === "terms" ? undefined : value));
  writeOutput(
    "schema.ts",
    `export interface Labs {\n${labs.map(formatLabType).join("")}}

export type Term = ${formatUnion(labs.flatMap(listTerms))};

export const labs: unknown = JSON.parse(${JSON.stringify(labsJson)});\n`,
  );
}
