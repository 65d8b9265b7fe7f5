import { html, nothing, type TemplateResult } from "lit";
import type { Student } from "#wasm/exercises";
import type { MessageCatalog } from "#wasm/locales";
import type { ComputeOptions, Progress } from "#wasm/runtime";
import { copyWithFeedback, downloadWithFeedback, renderFeedback, showFeedback } from "../components/feedback.ts";
import type { ViewState } from "../components/view-state.ts";
import { renderButton } from "../components/widgets.ts";
import { formatError, type TeacherDialog } from "./dialog.ts";
import { RosterField } from "./roster-field.ts";

const feedbackId = "rosterExport";
/** Smaller progress updates are not rendered. */
const minProgressStep = 0.02;

/** Shared by all dialogs. */
let sharedField: RosterField | undefined;

/** A dialog's roster field, and the cancelable export that runs on it. Closing the dialog cancels the export. */
export class RosterExport {
  readonly #rosterField: RosterField;
  readonly #messages: MessageCatalog;
  readonly #viewState: ViewState;
  #abortController = new AbortController();
  /** From 0 to 1; undefined while no export is running. */
  #progress: number | undefined;
  /** The last CSV, which can be copied in frames that block downloads. */
  #csvText: string | undefined;

  constructor({ element, messages, viewState }: TeacherDialog) {
    // Not at start-up: an empty roster throws, and a stack trace makes V8 parse the whole bundle again.
    sharedField ??= new RosterField();
    this.#rosterField = sharedField;
    this.#messages = messages;
    this.#viewState = viewState;
    element.addEventListener("close", () => this.#abortController.abort());
  }

  /** Throws if the roster is empty or invalid. */
  parseStudents(): Student[] {
    return this.#rosterField.getStudents();
  }

  /** Aborts a running export, discards the last result and renders. Call it whenever an input changes. */
  resetExport(): void {
    this.#abortController.abort();
    this.#progress = this.#csvText = undefined;
    this.showMessage("");
  }

  showMessage(message: string): void {
    showFeedback(this.#viewState, feedbackId, message);
  }

  /** Downloads the result of `generateFile`, or shows its error. */
  async exportFile(
    fileName: string,
    generateFile: (options: ComputeOptions) => Promise<string | Uint8Array>,
  ): Promise<void> {
    this.#abortController.abort();
    this.#abortController = new AbortController();
    const { signal } = this.#abortController;
    const onProgress = ({ fraction }: Progress) => {
      if (signal.aborted || fraction < (this.#progress ?? 0) + minProgressStep) return;
      this.#progress = fraction;
      this.#viewState.requestRender();
    };
    this.#progress = 0;
    this.#csvText = undefined;
    this.showMessage("");
    try {
      const contents = await generateFile({ signal, onProgress });
      signal.throwIfAborted();
      this.#progress = undefined;
      // The clipboard text omits the byte-order mark.
      if (fileName.endsWith(".csv")) this.#csvText = (contents as string).slice(1);
      downloadWithFeedback(this.#viewState, feedbackId, fileName, contents as BlobPart, this.#messages);
    } catch (error) {
      if (signal.aborted) return;
      this.#progress = undefined;
      this.showMessage(formatError(error, this.#messages));
    }
  }

  renderRosterField(): TemplateResult {
    return this.#rosterField.render(this.#messages, () => this.resetExport());
  }

  renderStatus(): TemplateResult {
    const { status, share } = this.#messages;
    const text = this.#csvText;
    return html`<div class="actions">
      ${this.#progress === undefined ? nothing : [html`<progress aria-label=${status.loading} .value=${this.#progress}></progress>`, renderButton(status.cancel, () => this.resetExport())]}
      ${text ? renderButton(share.copy, () => copyWithFeedback(this.#viewState, feedbackId, { text }, this.#messages)) : nothing}
    </div>${renderFeedback(this.#viewState, feedbackId)}`;
  }
}
