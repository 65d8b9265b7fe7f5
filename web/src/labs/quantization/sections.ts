import { nothing } from "lit-html";
import { change } from "../../views/controls.ts";
import type { Screen } from "../../views/ui.ts";
import type { View } from "../../views/view.ts";
import { button } from "../../views/widgets.ts";
import { claimsSection, moreRuns, pairSection, spreadSection } from "../many-runs.ts";
import type { LabPage, Section } from "../section.ts";
import { sentenceSection } from "../sentence.ts";
import { drawGrid, drawLevels, drawMargins, drawWeights } from "./figures.ts";

type QuantizationView = View<"quantization">;

function fitRange(view: QuantizationView, screen: Screen): unknown {
  const { tables, t, settings, outline } = view;
  const [grid] = tables.grid;
  if (!grid || !outline.allows("rangeLow") || !outline.allows("rangeHigh")) return nothing;
  const isFitted = settings.rangeLow === grid.fitLow && settings.rangeHigh === grid.fitHigh;
  const range = isFitted
    ? { rangeLow: undefined, rangeHigh: undefined }
    : { rangeLow: grid.fitLow, rangeHigh: grid.fitHigh };
  return button(isFitted ? t.quantization.unfit : t.quantization.fit, () => change(screen, range), "primary");
}

const sentenceVerdicts = (view: QuantizationView) =>
  view.tables.sentence.map(({ bits, answer, tied, scores }) => ({
    name: view.name({ bits }),
    series: "topic",
    answer: tied ? view.t.sentence.tie(answer) : answer,
    strength: Math.max(...scores),
    score: view.real(Math.max(...scores)),
  }));

export const quantization: LabPage<"quantization"> = {
  upFront: ["seed", "bits"],
  sections: [
    {
      id: "levels",
      needs: ["levels", "memory", "summary"],
      figures: [{ id: "levelsFigure", data: ["levels"], draw: drawLevels }],
      tables: ["levels"],
      says: ["summary"],
      actions: moreRuns,
    },
    {
      id: "grid",
      isOfFirstRun: true,
      needs: ["grid", "weights"],
      figures: [{ id: "gridFigure", data: ["grid"], draw: drawGrid }],
      controls: ["gridBits", "rangeLow", "rangeHigh"],
      actions: fitRange,
      says: ["valuesUsed"],
    },
    {
      id: "margins",
      isOfFirstRun: true,
      needs: ["histogram"],
      figures: [{ id: "marginsFigure", data: ["histogram"], draw: drawMargins }],
      tables: ["margins"],
      says: ["histogram"],
    },
    {
      id: "erased",
      isOfFirstRun: true,
      needs: ["weights", "grid"],
      figures: [{ id: "weightsFigure", data: ["weights"], draw: drawWeights }],
      tables: ["token", "collapse"],
      controls: ["token"],
      says: ["erasedRows"],
    },
    { id: "mistakes", needs: [], tables: ["records"] },
    {
      id: "memory",
      needs: ["memory"],
      tables: ["memory"],
      controls: ["parameters", "budget", "statePerRequest", "stateBits"],
      says: ["memory"],
    },
    sentenceSection(sentenceVerdicts),
    ...([{ ...spreadSection, tables: ["summary"] }, pairSection, claimsSection] as Section<"quantization">[]),
  ],
};
