import { nothing } from "lit";
import { type RenderContext, setSettings } from "../../components/render-context.ts";
import { renderSelect } from "../../components/widgets.ts";

/** Cards with native bfloat16, which the estimate assumes, by nominal capacity in GB. */
const gpus = [
  [8, "RTX 4060"],
  [12, "RTX 3060, 4070"],
  [16, "RTX 4080, A4000"],
  [24, "RTX 3090, 4090, L4"],
  [32, "RTX 5090"],
  [40, "A100"],
  [48, "L40S, RTX A6000"],
  [80, "A100, H100"],
  [141, "H200"],
] as const;
const bitsPerGigabyte = 8e9;

export function renderGpuSelect(budgetBits: number, context: RenderContext): unknown {
  const { store, messages } = context;
  if (!store.outline.isControlAllowed("budget")) return nothing;
  const options = gpus.map(([gigabytes, names]): [string, string] => [
    String(gigabytes * bitsPerGigabyte),
    `${gigabytes} GB: ${names}`,
  ]);
  if (!options.some(([bits]) => bits === String(budgetBits)))
    options.unshift([String(budgetBits), messages.sizing.otherGpu]);
  return renderSelect(messages.sizing.gpu, options, String(budgetBits), (bits) =>
    setSettings(context, { budget: Number(bits) }),
  );
}
