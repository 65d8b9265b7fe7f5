import type { LabDefinition } from "../shared/definition.ts";
import { quantizationRenderers } from "./renderers.ts";
import { sections } from "./sections.ts";
import { steps } from "./steps.ts";

export const quantization: LabDefinition<"quantization"> = {
  ...quantizationRenderers,
  sections,
  steps,
  toolbarControls: ["seed", "bits"],
  controls: {
    bits: { chips: [16, 12, 8, 6, 5, 4, 3, 2, 1] },
    gridBits: { slider: {} },
    outlier: { slider: { getMax: () => 30 } },
  },
  publishedTables: {
    levels:
      "16 0.00003 34309406720 5 0.8667 0.8667 0.9417|12 0.00049 25732055040 11 0.8667 0.8667 0.9417|" +
      "8 0.00784 17154703360 24 0.8750 0.8750 0.9417|6 0.03175 12866027520 37 0.8500 0.8750 0.9417|" +
      "5 0.06452 10721689600 47 0.8417 0.8667 0.9333|4 0.13333 8577351680 62 0.8000 0.9083 0.9333|" +
      "3 0.28571 6433013760 88 0.6333 0.7583 0.8583|2 0.66667 4288675840 138 0.2083 0.3583 0.3583",
    margins: "0.1597 0.0167 0.4167 0.7250|0.1995 0.0167 0.2750 0.6667|0.2665 0.0083 0.2000 0.4500",
    collapse: "16 121 133 0|8 121 55 0|4 121 4 24|3 121 2 53|2 121 1 121",
    token:
      "16 0.5000 0.5000 0.7095 0.5000 0.5000|8 0.5020 0.5020 0.7059 0.5020 0.5020|" +
      "4 0.5333 0.5333 0.6667 0.5333 0.5333|3 0.5714 0.5714 0.5714 0.5714 0.5714",
  },
  tableSubjects: { token: "token" },
  getSeriesSettings: ({ bits }) => ({ gridBits: bits }),
  sweepPresets: [
    {
      id: "range",
      getSettings: () => ({ sweep: "rangeHigh", sweepValues: [0.7, 0.8, 1, 1.5, 2, 3, 4], measure: "topic" }),
    },
  ],
  sweepValuesFromZero: { rangeLow: [0, 0.2, 0.4, 0.5] },
};
