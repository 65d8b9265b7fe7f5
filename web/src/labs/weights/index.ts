import type { LabDefinition } from "../shared/definition.ts";
import { weightsRenderers } from "./renderers.ts";
import { sections } from "./sections.ts";

/** Floats, then block formats, then per-tensor formats, each by falling bits per weight. */
const formatOrder = "f32 f16 q8_0 q6_k q5_k q4_1 q4_k q4_0 nf4 q3_k q2_k int8 int7 int6 int5 int4 int3 int2".split(" ");

export const weights: LabDefinition<"weights"> = {
  ...weightsRenderers,
  sections,
  toolbarControls: [],
  controls: { quantizers: { choiceOrder: formatOrder } },
};
