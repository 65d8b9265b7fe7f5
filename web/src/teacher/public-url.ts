import { html, type TemplateResult } from "lit";
import { resolvePageUrl } from "#wasm/schema";
import type { RenderContext } from "../components/render-context.ts";
import type { ViewState } from "../components/view-state.ts";

/** The URL at which students open the page. Shared by all dialogs; undefined until the user edits the field. */
let enteredUrl: string | undefined;

const getFieldValue = ({ address = "" }: RenderContext) => enteredUrl ?? (resolvePageUrl(address) ? address : "");

export const getPublicUrl = (context: RenderContext): string | undefined => resolvePageUrl(getFieldValue(context));

/** An empty field is valid. */
export const isPublicUrlInvalid = (context: RenderContext): boolean =>
  getFieldValue(context) !== "" && !getPublicUrl(context);

export function renderPublicUrlField(context: RenderContext, viewState: ViewState, emptyHint: string): TemplateResult {
  const { embed } = context.messages;
  const handleInput = ({ target }: Event) => {
    enteredUrl = (target as HTMLInputElement).value.trim();
    viewState.requestRender();
  };
  const address = getPublicUrl(context);
  return html`<label class="control full-width"><span>${embed.url}</span><input type="url" .value=${getFieldValue(context)} @input=${handleInput}></label>
    <small>${address ? embed.targetUrl(address) : isPublicUrlInvalid(context) ? embed.urlRequired : emptyHint}</small>`;
}
