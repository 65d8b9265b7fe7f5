import { nothing } from "lit";
import type { SettingName, TableId } from "#wasm/schema";
import { type RenderContext, setSettings } from "../../components/render-context.ts";
import type { ResultView } from "../../components/result-view.ts";
import { renderButton } from "../../components/widgets.ts";

/** A button that follows the core's first advice on the failed trainings of the table `tableId`. */
export function renderAdviceButton(view: ResultView, context: RenderContext, tableId: TableId): unknown {
  const { messages, outline } = view;
  const advice = view.result.tables.findings?.find(
    ({ id, table }) => table === tableId && (id === "lowerAlpha" || id === "lowerRate"),
  );
  const name = advice?.names?.[0] as SettingName;
  if (!advice || !outline.isControlAllowed(name)) return nothing;
  // The default alpha follows each adapter's own rank, which no single value does.
  const [label, value] =
    advice.id === "lowerAlpha"
      ? [messages.adaptation.resetAlpha, undefined]
      : [messages.adaptation.lowerRate(messages.settings[name][0], view.formatCount(advice.value ?? 0)), advice.value];
  return renderButton(label, () => setSettings(context, { [name]: value }), "primary");
}
