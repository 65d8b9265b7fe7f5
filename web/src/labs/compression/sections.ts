import type { Section } from "../../state/section.ts";
import { sentenceSection, sweepSection, varianceSections } from "../shared/sections.ts";

export const sections: Section<"compression">[] = [
  {
    id: "tradeoff",
    part: "answer",
    requiredTables: ["summary"],
    figures: [["tradeoffFigure", "choice", "summary"]],
    tables: ["tradeoff"],
    controls: ["minField", "minGeneral", "domains"],
    captionFindings: ["choice"],
    glossaryTerms: ["formatName", "qlora", "flattened"],
    showsGeneralAccuracy: true,
  },
  {
    id: "mistakes",
    part: "answer",
    requiredTables: ["confusion", "labels"],
    figures: [["confusionFigure", "confusion"]],
    tables: ["records"],
    controls: ["inspect", "inspectDomain"],
    captionFindings: ["confusion"],
    datasetKind: "custom",
    isFirstRunOnly: true,
  },
  { ...sentenceSection, part: "answer", datasetKind: "custom" },
  {
    id: "blocks",
    part: "inside",
    requiredTables: ["blocks", "blockErrors"],
    figures: [["blocksFigure", "blocks"]],
    tables: ["blockErrors"],
    controls: ["blockQuantizer", "blockLayer", "blockPage", "outlier"],
    captionFindings: ["blockErrors"],
    glossaryTerms: ["step", "error", "flattened"],
    isFirstRunOnly: true,
  },
  { ...sweepSection, controls: ["measure", "compareA", "compareB"] },
  ...varianceSections,
];
