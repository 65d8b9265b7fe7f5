import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { formatTableName, getRows } from "#wasm/formatting";
import type { TableId } from "#wasm/schema";
import type { ResultView } from "../components/result-view.ts";
import { renderButton } from "../components/widgets.ts";
import type { Contents } from "../state/section.ts";
import { countChangedCells } from "./table-delta.ts";

function focusTable(button: Element, id: TableId): void {
  const block = button.closest(".lab")?.querySelector<HTMLElement>(`.tables > [data-table-block="${id}"]`);
  block?.scrollIntoView();
  block?.focus({ preventScroll: true });
}

/** Renders a link to each table of `sections` that differs from the pinned result, with its count of changed cells. */
export function renderChangedTables(view: ResultView | undefined, sections: Contents[]): unknown {
  if (!view?.store.pin) return nothing;
  const { result, messages } = view;
  const ids = [...new Set(sections.flatMap(({ tables = [] }) => tables))].filter((id) => getRows(result, id)?.length);
  const renderLink = (id: TableId) => {
    const cellCount = countChangedCells(view, id);
    const label = `${formatTableName(result.lab, id, messages)} (${view.formatCount(cellCount)})`;
    return cellCount > 0 ? [renderButton(label, (button) => focusTable(button, id), "link")] : [];
  };
  return guard([view, ids.join()], () => {
    const links = ids.flatMap(renderLink);
    return links.length > 0
      ? html`<div class="comparison changed-tables"><b>${messages.status.changedTables}</b>${links}</div>`
      : nothing;
  });
}
