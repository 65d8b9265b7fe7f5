import { nothing } from "lit";
import type { LabName, RawSettings } from "#wasm/schema";
import type { RenderContext } from "../../components/render-context.ts";
import { renderButton } from "../../components/widgets.ts";

/** A button that navigates to `lab` and applies any `settings` there. It is rendered only where the page has tabs for navigating back. */
export function renderLabLink(
  { store, viewState, isStandalone }: RenderContext,
  lab: LabName,
  label: string,
  settings?: RawSettings,
): unknown {
  const navigateToLab = () => {
    viewState.shouldScrollToTop = true;
    store.dispatch({ type: "navigate", lab });
    if (settings) store.dispatch({ type: "setSettings", settings });
  };
  return isStandalone && store.outline.parts.length > 0 ? renderButton(`${label} →`, navigateToLab) : nothing;
}
