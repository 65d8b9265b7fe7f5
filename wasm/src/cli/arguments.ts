import { parseArgs } from "node:util";
import { getCatalog } from "#wasm/locales";
import { getSettings, labNames, toKebabCase } from "#wasm/schema";

export interface Arguments {
  positionals: string[];
  /** Flags by name, in command-line order. A missing value is undefined. */
  flags: Map<string, string | undefined>;
}

/** Not strict, so that a negative number parses as a value and an unknown flag gets a localized message. */
export function parseArguments(args: string[]): Arguments {
  const names = [
    ...Object.keys({
      ...getCatalog().cli.flags,
      ...getCatalog().cli.exerciseFlags,
      ...getCatalog().cli.assignmentFlags,
    }),
    ...labNames.flatMap(getSettings).flatMap(({ name }) => [name, toKebabCase(name)]),
  ];
  const { tokens } = parseArgs({
    args,
    strict: false,
    tokens: true,
    options: {
      ...Object.fromEntries(names.map((name) => [name, { type: "string" as const }])),
      "no-header": { type: "boolean" },
      help: { type: "boolean", short: "h" },
    },
  });
  return {
    positionals: tokens.flatMap((token) => (token.kind === "positional" ? [token.value] : [])),
    flags: new Map(
      tokens.flatMap((token) =>
        token.kind === "option" ? [[token.name, token.name === "no-header" ? "" : token.value]] : [],
      ),
    ),
  };
}
