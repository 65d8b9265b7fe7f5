import { html, nothing } from "lit";
import { checkFileSize, decodeText } from "#wasm/datasets";
import { type Problem, throwProblem, toProblem } from "#wasm/errors";
import { formatProblem } from "#wasm/locales";
import { createPlan } from "#wasm/runtime";
import { maxModelConfigBytes, parseModelConfig } from "#wasm/sizing";
import { renderDisclosure } from "../../components/disclosure.ts";
import { renderFileError } from "../../components/file-error.ts";
import { createLabelFormatter, type RenderContext, setSettings } from "../../components/render-context.ts";
import { createViewSlot } from "../../components/view-state.ts";
import { renderFilePicker } from "../../components/widgets.ts";

/** Fills the model's shape from a config.json that is pasted, picked or dropped. */

type InputContext = Pick<RenderContext, "store" | "viewState">;

interface ConfigInput {
  text: string;
  problem?: Problem;
  /** Opens the panel once, to show the outcome of a drop. */
  opensPanel?: boolean;
}

const inputSlot = createViewSlot<ConfigInput>({ text: "" });

/** A config is applied whole or not at all. */
function applyModelConfig(context: InputContext, text: string, opensPanel = false): void {
  const { store, viewState } = context;
  try {
    if (text.trim() !== "") {
      const shape = parseModelConfig(store.runtime.core, text);
      const [error] = createPlan(store.runtime.core, "sizing", shape).validationErrors;
      if (error) throwProblem(error.problem);
      setSettings(context, shape);
    }
    viewState.update(inputSlot, { text, opensPanel });
  } catch (error) {
    viewState.update(inputSlot, { text, opensPanel, problem: toProblem(error) });
  }
}

export async function loadModelConfig(context: InputContext, file: File): Promise<void> {
  const { store, viewState } = context;
  if (!store.outline.isControlAllowed("model")) return;
  try {
    checkFileSize(file.size, maxModelConfigBytes);
    applyModelConfig(context, decodeText(new Uint8Array(await file.arrayBuffer())), true);
  } catch (error) {
    viewState.update(inputSlot, { ...viewState.get(inputSlot), opensPanel: true, problem: toProblem(error) });
  }
}

export function renderModelConfigPanel(context: RenderContext): unknown {
  const { store, viewState, messages } = context;
  if (!store.outline.isControlAllowed("model")) return nothing;
  const { opensPanel, ...input } = viewState.get(inputSlot);
  viewState.set(inputSlot, input);
  const { text, problem } = input;
  const isApplied = text.trim() !== "" && !problem && store.plan.rawSettings.model === "custom";
  const handleInput = ({ target }: Event) => applyModelConfig(context, (target as HTMLTextAreaElement).value);
  const renderContents = () => html`<p class="note">${messages.sizing.configHint}</p>
    <label class="control full-width"><span>${messages.sizing.pasteConfig}</span>
      <textarea name="modelConfig" rows="5" spellcheck="false" autocapitalize="off" aria-invalid=${problem ? "true" : "false"} .value=${text} @input=${handleInput}></textarea></label>
    <div role="status">${problem ? renderFileError(problem, html`<p class="error-text">${formatProblem(problem, messages, createLabelFormatter(messages))}</p>`) : nothing}${isApplied ? html`<p>${messages.sizing.configApplied}</p>` : nothing}</div>
    <div class="actions">${renderFilePicker(messages.sizing.pickConfig, (file) => loadModelConfig(context, file))}</div>`;
  return renderDisclosure(viewState, "modelConfig", "panel", messages.sizing.configTitle, renderContents, opensPanel);
}
