import type { LabDefinition } from "../shared/definition.ts";
import { ranksControl } from "../shared/sections.ts";
import { compressionRenderers } from "./renderers.ts";
import { sections } from "./sections.ts";

export const compression: LabDefinition<"compression"> = {
  ...compressionRenderers,
  sections,
  toolbarControls: ["seed", "ranks"],
  controls: {
    ranks: ranksControl,
    alpha: { getImpliedRank: () => undefined },
    outlier: { slider: { getMax: () => 30 } },
    minField: { derivedByFinding: "fieldMinimum" },
    minGeneral: { derivedByFinding: "generalMinimum" },
  },
  conclusionTables: ["choice"],
  getSeriesSettings: ({ id }) => ({ inspect: id }),
  sweepPresets: [
    { id: "rankSweep", getSettings: () => ({ sweep: "ranks", sweepValues: [1, 2, 4, 8], measure: "field" }) },
  ],
  supportsSingleDomain: true,
};
