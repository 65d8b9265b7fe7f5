import type { LabDefinition } from "../shared/definition.ts";
import { ranksControl } from "../shared/sections.ts";
import { steps } from "./lesson/steps.ts";
import { adaptationRenderers } from "./renderers.ts";
import { sections } from "./sections.ts";

// The `truncation` table has every rank up to 16, at any network width.
const getMaxSliderRank = ({ width }: { width: number }) => Math.min(width, 16);

export const adaptation: LabDefinition<"adaptation"> = {
  ...adaptationRenderers,
  sections,
  steps,
  toolbarControls: ["seed", "ranks"],
  controls: {
    ranks: ranksControl,
    liveRank: { slider: { getMax: getMaxSliderRank, resets: ["liveMethod"] } },
    cutRank: { slider: { getMax: getMaxSliderRank } },
    alpha: { getImpliedRank: ({ liveRank }) => liveRank },
  },
  settingLink: {
    leader: "liveRank",
    list: "ranks",
    getFollowers: (rank) => ({ storageRank: rank, cutRank: rank, inspect: `lora${rank}` }),
  },
  getCurrentRowKey: ({ liveMethod, liveRank }) => ({ method: liveMethod, rank: liveMethod === "lora" ? liveRank : 0 }),
  publishedTables: {
    model: "174 12 5 2088 144 60 2292",
    base: "20260218 1.0000 0.2500|20260219 1.0000 0.0833",
    methods:
      "0 0 0.0000 0.2500 0.0833 1.0000 1.0000|0 2292 1.0000 1.0000 0.9861 1.0000 1.0000|" +
      "0 60 0.0262 0.6944 0.7500 0.5133 0.1733|1 270 0.1178 0.7639 0.7222 0.5133 0.2733|" +
      "2 480 0.2094 0.9583 0.9306 1.0000 0.5533|3 690 0.3010 1.0000 0.9722 1.0000 1.0000|" +
      "4 900 0.3927 0.9861 1.0000 1.0000 1.0000",
    storage: "0 0 2292 18336|0 2292 60 2772|2 2292 480 6132",
    scale: "12 2292 60 480 0.2094|64 15552 320 1052 0.0676|256 111360 1280 3164 0.0284",
  },
  getSeriesSettings: ({ id, method, rank }) => ({ inspect: id, liveMethod: method, liveRank: rank || undefined }),
  sweepPresets: [
    {
      id: "rate",
      getSettings: ({ ranks }) => ({
        sweep: "adaptRate",
        sweepValues: [0.01, 0.02, 0.03, 0.04, 0.06, 0.08, 0.12, 0.16],
        measure: "field",
        ...(!ranks.includes(1) && { ranks: [1, ...ranks] }),
      }),
    },
    { id: "replay", getSettings: () => ({ sweep: "replay", sweepValues: [0, 3, 6, 12, 24, 48], measure: "general" }) },
    {
      id: "records",
      getSettings: () => ({ sweep: "adaptSize", sweepValues: [6, 12, 24, 48, 96, 192], measure: "field" }),
    },
  ],
};
