// The searchable list of a model's tensors. Only its first rows are in the DOM, so its length does not matter.
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { Tables } from "#wasm/schema";
import { formatByteSize, sanitizeLine } from "#wasm/util";
import type { RenderContext } from "../../components/render-context.ts";
import { renderButton } from "../../components/widgets.ts";
import { createModelSlot, getInspectedName, inspectTensor, type WeightsView } from "./view.ts";

type Tensor = Tables<"weights">["tensors"][number];

const rowsPerPage = 100;

export const tensorSearchSlot = createModelSlot({ query: "", rowLimit: rowsPerPage });

export function renderTensorSearch({ viewState, messages }: RenderContext): unknown {
  const handleInput = ({ target }: Event) =>
    viewState.update(tensorSearchSlot, { query: (target as HTMLInputElement).value, rowLimit: rowsPerPage });
  return html`<label class="control"><span>${messages.weights.searchTensors}</span>
    <input type="text" inputmode="search" autocomplete="off" autocapitalize="off" spellcheck="false"
      .value=${live(viewState.get(tensorSearchSlot).query)} @input=${handleInput}></label>`;
}

/** Returns the tensors that have every word of `query` in their name or dtype. */
function searchTensors(tensors: readonly Tensor[], query: string): Tensor[] {
  // A Turkish keyboard types İ and ı for the I and i of a name.
  const words = query.replace(/[İı]/g, "i").toLowerCase().split(/\s+/);
  return tensors.filter(({ tensor, dtype }) => {
    const text = `${tensor} ${dtype}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

function showTensor(view: WeightsView, tensor: string, button: Element): void {
  inspectTensor(view, tensor);
  const section = button.closest(".lab")?.querySelector<HTMLElement>('[data-section="inspectedMatrix"]');
  section?.scrollIntoView();
  section?.focus({ preventScroll: true });
}

export function renderTensorList(view: WeightsView): unknown {
  const { tables, messages, viewState, outline, formatCount } = view;
  const { columns } = messages;
  const { query, rowLimit } = viewState.get(tensorSearchSlot);
  const matches = searchTensors(tables.tensors, query);
  const skipReasons = new Map(tables.skipped.map(({ tensor, reason }) => [tensor, reason]));
  const renderName = (tensor: string) => {
    const reason = skipReasons.get(tensor);
    const name = html`<span translate="no">${sanitizeLine(tensor)}</span>`;
    if (reason && reason !== "partialBlocks") return html`${name}<small>${view.formatTerm(reason)}</small>`;
    return outline.isControlAllowed("tensor")
      ? renderButton(name, (button) => showTensor(view, tensor, button), "link")
      : name;
  };
  const renderRow = ({ tensor, shape, dtype, bytes }: Tensor) =>
    html`<tr aria-current=${tensor === getInspectedName(view) ? "true" : nothing}><th scope="row">${renderName(tensor)}</th>
      <td class="number">${shape.join("×")}</td><td>${dtype}</td><td class="number">${formatByteSize(bytes, messages)}</td></tr>`;
  const showMore = () => viewState.update(tensorSearchSlot, { query, rowLimit: 2 * rowLimit });
  const rows = matches.slice(0, rowLimit);
  return html`<div class="table-scroller scroll-y tensor-list" tabindex="0" role="group" aria-label=${messages.figures.tensorList}>
      <table><thead><tr><th scope="col">${columns.tensor}</th><th scope="col" class="number">${columns.shape}</th>
        <th scope="col">${columns.dtype}</th><th scope="col" class="number">${messages.weights.size}</th></tr></thead>
        <tbody>${rows.map(renderRow)}</tbody></table>
    </div>
    <small><span role="status">${messages.weights.listedTensors(formatCount(rows.length), formatCount(matches.length))}</span>
      ${matches.length > rowLimit ? renderButton(messages.weights.showMore, showMore, "link") : nothing}</small>`;
}
