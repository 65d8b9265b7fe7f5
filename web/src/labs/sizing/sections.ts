import type { Section } from "../../state/section.ts";

export const sections: Section<"sizing">[] = [
  {
    id: "layer",
    part: "answer",
    requiredTables: ["counts", "projections"],
    figures: [["layerFigure", "projections"], ["configList"]],
    tables: ["counts"],
    figureControls: ["rank"],
    controls: ["targets"],
    captionFindings: ["counts", "projections"],
    glossaryTerms: ["projections", "adapter", "rank"],
    isInteractive: true,
  },
  {
    id: "training",
    part: "answer",
    requiredTables: ["training"],
    figures: [["trainingFigure", "training"]],
    tables: ["training"],
    captionFindings: ["training"],
    glossaryTerms: ["optimizer", "activations"],
  },
  {
    id: "serving",
    part: "answer",
    requiredTables: ["files", "serving"],
    figures: [["servingFigure", "files", "serving"]],
    tables: ["files", "serving"],
    controls: ["contextTokens", "cacheBits"],
    captionFindings: ["files", "serving"],
    glossaryTerms: ["state", "gguf"],
  },
  {
    id: "storage",
    part: "answer",
    requiredTables: ["storage"],
    tables: ["storage"],
    controls: ["domains"],
    captionFindings: ["storage"],
  },
];
