import { nothing } from "lit-html";
import type { SettingName } from "#lab/schema";
import { runName } from "#lab/wording";
import { change } from "../../views/controls.ts";
import type { Screen } from "../../views/ui.ts";
import type { View } from "../../views/view.ts";
import { button } from "../../views/widgets.ts";
import { claimsSection, moreRuns, pairSection, spreadSection } from "../many-runs.ts";
import type { LabPage, Section } from "../section.ts";
import { sentenceSection } from "../sentence.ts";
import { drawCurves, drawMethods } from "./accuracy-figures.ts";
import { drawChanges } from "./changes-figure.ts";
import { drawConfusion } from "./confusion-figure.ts";
import { drawStorage } from "./storage-figure.ts";

type AdaptationView = View<"adaptation">;

/** A lower rate for a run that blew up, or the way to a later run that did. */
function divergenceHelp(view: AdaptationView, screen: Screen): unknown {
  const { tables, t, outline } = view;
  const { names: [rate] = [], value = 0 } = view.finding("lowerRate") ?? {};
  if (rate) {
    const label = t.adaptation.lowerRate(view.words.settings[rate as SettingName][0], view.count(value));
    return outline.allows(rate) ? button(label, () => change(screen, { [rate]: value }), "primary") : nothing;
  }
  const run = tables.distribution.find(({ divergedRun }) => divergedRun !== null)?.divergedRun;
  if (typeof run !== "number" || !outline.allows("firstRun")) return nothing;
  return button(t.adaptation.openDiverged(runName(run)), () => screen.bench.openRun(run));
}

const sentenceVerdicts = (view: AdaptationView) =>
  view.tables.sentence.map((row) => ({
    name: view.name(row),
    series: row.method,
    answer: row.labels[0] ?? view.words.terms.diverged,
    strength: row.scores[0] ?? 0,
    score: view.real(row.scores[0]),
  }));

export const adaptation: LabPage<"adaptation"> = {
  upFront: ["seed", "ranks"],
  sections: [
    {
      id: "methods",
      needs: ["methods", "summary", "model"],
      figures: [{ id: "methodsFigure", data: ["summary"], draw: drawMethods }],
      tables: ["methods"],
      says: ["summary"],
      showsGeneral: true,
      actions: moreRuns,
    },
    { id: "model", needs: [], tables: ["model", "base"] },
    {
      id: "curves",
      needs: ["curves", "distribution"],
      figures: [{ id: "curvesFigure", data: ["curves"], draw: drawCurves }],
      says: ["blewUp", "pretrainingBlewUp", "fastestStart", "noEpochs"],
      isOfFirstRun: true,
      actions: divergenceHelp,
    },
    {
      id: "changes",
      needs: ["changes", "usage"],
      figures: [{ id: "changesFigure", data: ["changes", "usage"], draw: drawChanges }],
      says: ["changes"],
      isOfFirstRun: true,
    },
    {
      id: "storage",
      needs: ["storage", "growth", "scale"],
      figures: [{ id: "storageFigure", data: ["growth", "scale"], draw: drawStorage }],
      tables: ["storage", "scale"],
      controls: ["domains", "storageRank"],
      says: ["storage"],
    },
    {
      id: "mistakes",
      needs: ["confusion", "labels"],
      figures: [{ id: "confusionFigure", data: ["confusion"], draw: drawConfusion }],
      tables: ["records"],
      controls: ["inspect", "inspectDomain"],
      says: ["confusion"],
      showsGeneral: true,
      isOfFirstRun: true,
    },
    sentenceSection(sentenceVerdicts),
    ...([{ ...spreadSection, tables: ["summary"] }, pairSection, claimsSection] as Section<"adaptation">[]),
  ],
};
