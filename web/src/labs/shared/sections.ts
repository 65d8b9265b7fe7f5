import type { Section } from "../../state/section.ts";

/** Sections that separate an effect from the variance between runs, for every lab that has runs. */
export const varianceSections = [
  { id: "runs", part: "luck", requiredTables: [], glossaryTerms: ["run"] },
  {
    id: "spread",
    part: "luck",
    requiredTables: ["distribution"],
    figures: [["distributionFigure", "distribution"]],
    tables: ["summary"],
    controls: ["measure"],
    captionFindings: ["distribution"],
    glossaryTerms: ["interval"],
    requiresManyRuns: true,
  },
  {
    id: "pair",
    part: "luck",
    requiredTables: ["comparison", "narrowing"],
    figures: [["narrowingFigure", "narrowing"]],
    tables: ["comparison"],
    controls: ["compareA", "compareB"],
    captionFindings: ["comparison"],
    glossaryTerms: ["paired", "interval"],
    requiresManyRuns: true,
  },
] satisfies Section<"compression">[];

export const claimsSection: Section<"adaptation" | "quantization"> = {
  id: "claims",
  part: "luck",
  requiredTables: ["claims"],
  figures: [["claimsList", "claims"]],
  controls: ["tolerance"],
  datasetKind: "lesson",
  requiresManyRuns: true,
};

export const sentenceSection = {
  id: "sentence",
  part: "experiments",
  requiredTables: ["pieces", "sentence"],
  figures: [["sentenceList", "sentence"]],
  controls: ["sentence"],
  glossaryTerms: ["token"],
  isFirstRunOnly: true,
} satisfies Section<"compression">;

export const sweepSection = {
  id: "sweep",
  part: "experiments",
  requiredTables: ["sweep"],
  figures: [["sweepFigure", "sweep"]],
  figureControls: ["sweep", "sweepValues"],
  controls: ["measure"],
  captionFindings: ["sweep"],
  glossaryTerms: ["interval"],
  isExpensive: true,
} satisfies Section;

export const ranksControl = { chips: [1, 2, 3, 4, 6, 8, 12, 16] };
