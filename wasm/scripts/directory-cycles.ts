// Rejects dependency cycles between sibling directories, at every depth, in TypeScript and C++.
import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { TaskError } from "./subprocess.ts";

/** For each directory or file, the siblings that it depends on, each with one example of an import. */
type Graph = Map<string, Map<string, string>>;

function resolveImport(importer: string, specifier: string): string | undefined {
  if (specifier.startsWith("#wasm/")) return `wasm/src/${specifier.slice("#wasm/".length)}/index.ts`;
  return [join(dirname(importer), specifier), join("core", specifier)].find(existsSync);
}

function buildGraph(): Graph {
  const graph: Graph = new Map();
  for (const importer of globSync("{core,wasm/{bindings,scripts,src},web}/**/*.{ts,cpp,hpp}")) {
    for (const [, specifier = ""] of readFileSync(importer, "utf8").matchAll(
      /(?:from|import|#include)[ (]"([^"]+)"/g,
    )) {
      const imported = resolveImport(importer, specifier);
      if (!imported) continue;
      const [from, to] = [importer.split("/"), imported.split("/")];
      const depth = from.findIndex((segment, index) => segment !== to[index]) + 1;
      const [source, target] = [from.slice(0, depth).join("/"), to.slice(0, depth).join("/")];
      graph.set(source, (graph.get(source) ?? new Map()).set(target, `${importer} imports ${imported}`));
    }
  }
  return graph;
}

export function checkDirectoryCycles(): void {
  const graph = buildGraph();
  const visited = new Set<string>();
  const cycles: string[] = [];
  function visitNode(node: string, ancestors: string[], imports: string[]): void {
    if (ancestors.includes(node)) cycles.push(imports.slice(ancestors.indexOf(node)).join("\n"));
    if (visited.has(node)) return;
    visited.add(node);
    for (const [next, example] of graph.get(node) ?? []) visitNode(next, [...ancestors, node], [...imports, example]);
  }
  for (const node of graph.keys()) visitNode(node, [], []);
  if (cycles.length > 0) throw new TaskError(`Import cycles between directories:\n\n${cycles.join("\n\n")}`);
}
