// Matches the keys of PEFT's rank_pattern and alpha_pattern, which are regular expressions from an untrusted file.
import { throwProblem } from "../errors/index.ts";
import { formatExcerpt } from "../util/index.ts";

/** The backtracking paths that all matches of one lookup may take together. */
const maxPathCount = 5e8;

interface PatternShape {
  /** The number of ways through its alternatives and optional parts. Infinite if it repeats a group. */
  choiceCount: number;
  repetitionCount: number;
}

/** `pattern` is a valid regular expression. */
function analyzePattern(pattern: string): PatternShape {
  const operators = pattern
    .replace(/\\.|\[(?:\\.|[^\\\]])*\]/gs, "x")
    .replaceAll("(?", "(")
    .replace(/([*+}])\?/g, "$1");
  if (/\)[*+{]/.test(operators)) return { choiceCount: Infinity, repetitionCount: 0 };
  let choiceCount = 1;
  // The number of alternatives in each open group.
  const alternativeCounts = [1];
  for (const operator of `${operators})`) {
    if (operator === "(") alternativeCounts.push(1);
    else if (operator === "|") alternativeCounts.push((alternativeCounts.pop() ?? 1) + 1);
    else if (operator === ")") choiceCount *= alternativeCounts.pop() ?? 1;
    else if (operator === "?") choiceCount *= 2;
  }
  return { choiceCount, repetitionCount: operators.match(/[*+{]/g)?.length ?? 0 };
}

/** An upper bound: the repetitions can share `length` characters in C(length + repetitionCount, length) ways. */
function countPaths({ choiceCount, repetitionCount }: PatternShape, length: number): number {
  let pathCount = choiceCount;
  for (let index = 1; index <= repetitionCount; index++) pathCount *= (length + index) / index;
  return pathCount;
}

function compilePattern(key: string): RegExp {
  // Python's anchors, which JavaScript would read as letters.
  const source = key.replace(/\\./gs, (sequence) => ({ "\\A": "^", "\\Z": "$" })[sequence] ?? sequence);
  try {
    return new RegExp(`^(.*\\.)?(${new RegExp(source).source})$`);
  } catch {
    return throwProblem({ code: "invalidAdapterConfig", path: formatExcerpt(key) });
  }
}

/**
 * As in PEFT: the first key that matches the last components of a module's name wins, and failing that a key that equals
 * the name. A match cannot be interrupted, so one that could backtrack for too long is refused before it starts.
 */
export function createPatternLookup(
  patterns: Record<string, number>,
  defaultValue: number,
): (moduleName: string) => number {
  const values = new Map(Object.entries(patterns));
  const entries = [...values.keys()].map((key) => ({ key, pattern: compilePattern(key), shape: analyzePattern(key) }));
  let pathCount = 0;
  return (moduleName) => {
    const path = moduleName.replace(/^base_model\.model\./, "");
    const componentCount = path.split(".").length;
    const match = entries.find(({ key, pattern, shape }) => {
      pathCount += path.length + componentCount * countPaths(shape, path.length);
      if (pathCount > maxPathCount) throwProblem({ code: "slowAdapterPattern", given: formatExcerpt(key) });
      return pattern.test(path);
    });
    return values.get(match?.key ?? path) ?? defaultValue;
  };
}
