import type { LabDefinition } from "../shared/definition.ts";
import { sizingRenderers } from "./renderers.ts";
import { sections } from "./sections.ts";

export const sizing: LabDefinition<"sizing"> = {
  ...sizingRenderers,
  sections,
  toolbarControls: ["model", "budget"],
  controls: { rank: { slider: { getMax: () => 128 } } },
  presetSetting: "model",
};
