import { html, LitElement, type PropertyValues, type TemplateResult, unsafeCSS } from "lit";
import { toResult } from "#wasm/api";
import { formatProblem, type MessageCatalog } from "#wasm/locales";
import { getRuntime, type Report, type Result, type Runtime } from "#wasm/runtime";
import type { RawSettings } from "#wasm/schema";
import { closeOtherMenus } from "../components/disclosure.ts";
import { guardDoubleClicks } from "../components/double-click.ts";
import { renderPreservingFocus } from "../components/focus.ts";
import { beforePrintCallbacks } from "../components/lazy-block.ts";
import { selectCatalog, withFileDomainNames } from "../components/locale.ts";
import { progressAnchorSlot } from "../components/progress.ts";
import type { RenderContext } from "../components/render-context.ts";
import { isFramed } from "../components/transfer.ts";
import { replaceStaleTranslations } from "../components/translation.ts";
import { ViewState } from "../components/view-state.ts";
import type { AttemptStorage } from "../exercises/attempt-storage.ts";
import { BrowserAttemptStorage } from "../exercises/browser-storage.ts";
import { ExerciseSession } from "../exercises/exercise-session.ts";
import { renderExerciseSheet } from "../exercises/views/sheet.ts";
import { labs } from "../labs/index.ts";
import { LabStore } from "../state/lab-store.ts";
import type { ComputationStatus } from "../state/runner.ts";
import { findRecentFile, getActiveFile, getActiveSheet } from "../state/state.ts";
import labStyles from "../styles/lab.css";
import { renderLab } from "../views/lab.ts";
import { scrollToCurrentStep } from "../views/lesson/navigation.ts";
import { getInheritedLanguage, getInheritedTheme, HostPageController } from "./host.ts";
import { stopConsumedKeys } from "./keyboard.ts";
import { LinkPropertyController, linkKeysByProperty, linkPropertyDeclarations } from "./link-properties.ts";

/** Resolves after the next paint, or after a timeout in a hidden frame, which never paints. */
const waitForPaint = () =>
  new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 400);
  });

/** The `<weight-lab>` element. docs/embedding.md describes its public interface. */
export class WeightLab extends LitElement {
  static override styles = unsafeCSS(labStyles);
  static override properties = { ...linkPropertyDeclarations, settings: { attribute: false, noAccessor: true } };
  /** The URL of copied links when `address` is not set. */
  static defaultAddress: string | undefined;

  static {
    for (const [name, key] of linkKeysByProperty) {
      Object.defineProperty(WeightLab.prototype, name, {
        get(this: WeightLab) {
          return this.#linkProperties.getValue(key);
        },
        set(this: WeightLab, value: unknown) {
          this.#linkProperties.setValue(key, value);
        },
      });
    }
  }

  /** Undefined until WebAssembly has loaded. */
  store: LabStore | undefined;
  isStandalone = false;
  /** Computes even if the element is far from the viewport. */
  isEager = false;
  attemptStorage: AttemptStorage = new BrowserAttemptStorage();
  /** Whether pasted rows survive a reload. If not, leaving the page needs confirmation. */
  isPastedDataPersisted = false;
  readonly viewState = new ViewState(() => this.requestUpdate());

  readonly #linkProperties = new LinkPropertyController(this);
  readonly #hostPage = new HostPageController(this, () => this.#syncActivation());
  readonly #storeCallbacks: ((store: LabStore) => void)[] = [];
  /** The report of the last `result` event. */
  #publishedReport: Report | undefined;
  #exerciseSession: ExerciseSession | undefined;
  #hasRuntimeFailed = false;
  #listenerAbortController: AbortController | undefined;

  /** The newest finished result, in the form that `run()` returns. */
  get result(): Result | undefined {
    return this.#publishedReport && toResult(this.#publishedReport);
  }

  /** Is `done` only when `result` matches the current settings and has been rendered. */
  get status(): ComputationStatus["kind"] {
    this.#linkProperties.commitWrites();
    const status = this.store?.status ?? { kind: "idle" };
    return status.kind === "done" && status.report !== this.#publishedReport ? "running" : status.kind;
  }

  /** The explicitly set settings. Assigning replaces all of them. */
  get settings(): RawSettings {
    return this.#linkProperties.getLink().rawSettings;
  }

  set settings(settings: RawSettings) {
    this.#linkProperties.replaceSettings(settings);
  }

  /** Calls `callback` now if the store exists, and otherwise after it is created and before it computes. */
  withStore(callback: (store: LabStore) => void): void {
    if (this.store) callback(this.store);
    else this.#storeCallbacks.push(callback);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // Lit restores the properties set before upgrade in the first update. If deferred, that would overwrite later writes.
    if (!this.hasUpdated) this.performUpdate();
    this.#listenerAbortController = new AbortController();
    const { signal } = this.#listenerAbortController;
    addEventListener("beforeunload", (event) => this.#handleBeforeUnload(event), { signal });
    const keyboardTarget: GlobalEventHandlers = this.isStandalone ? window : this;
    keyboardTarget.addEventListener("keydown", (event) => this.#handleKeydown(event), { signal });
    if (!this.isStandalone) stopConsumedKeys(this, signal);
    beforePrintCallbacks.add(this.#renderForPrint);
    getRuntime().then(
      (runtime) => this.#initializeStore(runtime),
      () => {
        this.#hasRuntimeFailed = true;
        this.requestUpdate();
      },
    );
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#listenerAbortController?.abort();
    beforePrintCallbacks.delete(this.#renderForPrint);
    this.#syncActivation();
  }

  protected override update(changedProperties: PropertyValues): void {
    if (this.store?.status.kind !== "running") this.viewState.set(progressAnchorSlot, undefined);
    if (this.store) this.#syncExerciseSession(this.store);
    renderPreservingFocus(this.renderRoot as ShadowRoot, () => super.update(changedProperties));
    replaceStaleTranslations(this.renderRoot);
  }

  protected override render(): TemplateResult {
    const { lang, theme } = this.store?.state.display ?? this.#linkProperties.getLink();
    const messages = selectCatalog(lang, getInheritedLanguage(this));
    return html`<div class="root ${this.isStandalone ? "standalone" : "embedded"}" lang=${messages.locale} data-theme=${theme ?? getInheritedTheme(this)} tabindex="-1" @click=${closeOtherMenus}>
      ${this.#renderContents(messages)}
    </div>`;
  }

  protected override firstUpdated(): void {
    guardDoubleClicks(this.renderRoot);
    const markInteraction = () => {
      this.viewState.hasUserInteracted = true;
    };
    for (const type of ["input", "click"]) this.renderRoot.addEventListener(type, markInteraction, { capture: true });
  }

  protected override updated(): void {
    this.dispatchEvent(new Event("statechange"));
    // In a frame, the element's position does not tell whether the host page has scrolled past it.
    if (this.viewState.shouldScrollToTop && (this.getBoundingClientRect().top < 0 || isFramed())) this.scrollIntoView();
    this.viewState.shouldScrollToTop = false;
    if (this.store) scrollToCurrentStep(this.renderRoot, this.store, this.viewState);
    void this.#publishResult();
  }

  #renderContents(messages: MessageCatalog): unknown {
    const { store, viewState, isStandalone } = this;
    if (!store) {
      return this.#hasRuntimeFailed
        ? html`<p class="notice error" role="alert">${formatProblem({ code: "noWebAssembly" }, messages)}</p>`
        : html`<p class="placeholder">${messages.status.loading}</p>`;
    }
    const { state } = store;
    const context: RenderContext = {
      store,
      viewState,
      messages: withFileDomainNames(messages, getActiveFile(state)),
      address: state.display.address ?? WeightLab.defaultAddress,
      isStandalone,
    };
    return state.sheet && !state.isLinkTruncated
      ? renderExerciseSheet(this.#exerciseSession, context)
      : renderLab(context);
  }

  /** Dispatches `result` once a new report is fully rendered. If it is not yet, a later update calls this again. */
  async #publishResult(): Promise<void> {
    // Visible lazy blocks render in a microtask that the update has already queued.
    await this.updateComplete;
    if (this.viewState.isInitialRender && this.renderRoot.querySelector("section")) {
      await waitForPaint();
      this.#endInitialRender();
    }
    const status = this.store?.status;
    if (this.isUpdatePending || status?.kind !== "done" || status.report === this.#publishedReport) return;
    this.#publishedReport = status.report;
    this.dispatchEvent(new CustomEvent("result", { detail: this.result, bubbles: true, composed: true }));
  }

  #initializeStore(runtime: Runtime): void {
    this.store ??= new LabStore(runtime, labs, () => this.requestUpdate());
    this.store.setFirstPaintPending(this.viewState.isInitialRender);
    this.#linkProperties.commitWrites();
    for (const callback of this.#storeCallbacks.splice(0)) callback(this.store);
    this.#syncActivation();
  }

  #endInitialRender(): void {
    this.viewState.isInitialRender = false;
    this.store?.setFirstPaintPending(false);
  }

  readonly #renderForPrint = (): void => {
    this.isEager = true;
    this.#endInitialRender();
    this.#linkProperties.commitWrites();
    this.#syncActivation();
    this.store?.finishComputationsSync();
    this.performUpdate();
  };

  #syncActivation(): void {
    this.store?.setActive(this.isConnected && (this.#hostPage.hasNearedViewport || this.isEager));
  }

  #syncExerciseSession({ state, runtime }: LabStore): void {
    const sheet = state.isLinkTruncated ? undefined : getActiveSheet(state);
    if (sheet === this.#exerciseSession?.sheet) return;
    this.#exerciseSession?.close();
    this.#exerciseSession =
      sheet && new ExerciseSession(runtime, sheet, this.attemptStorage, () => this.requestUpdate());
  }

  #handleBeforeUnload(event: BeforeUnloadEvent): void {
    const state = this.store?.state;
    const hasPastedData = state && (state.pastedDraft || findRecentFile(state, "pasted"));
    if (hasPastedData && !this.isPastedDataPersisted) event.preventDefault();
    if (this.#exerciseSession?.hasUnsavedWork) event.preventDefault();
  }

  /** Escape cancels the computation, unless it closes a menu or a dialog. */
  #handleKeydown(event: KeyboardEvent): void {
    const isInDialog = event.composedPath().some((node) => node instanceof HTMLDialogElement);
    if (event.key !== "Escape" || event.defaultPrevented || isInDialog || this.store?.status.kind !== "running") return;
    event.preventDefault();
    this.store.cancelComputation();
  }
}

/** Does nothing in a second copy of the script, so that all elements share the first copy's module and workers. */
export function defineElement(defaultAddress: string | undefined): void {
  if (customElements.get("weight-lab")) return;
  WeightLab.defaultAddress = defaultAddress;
  customElements.define("weight-lab", WeightLab);
}
