// student.html. Its bundle has no sheets and no teacher's tools, and its address selects only language and theme.
import { html, LitElement, render, type TemplateResult, unsafeCSS } from "lit";
import { type Handout, handoutElementId } from "#wasm/assignments";
import { formatProblem, type MessageCatalog } from "#wasm/locales";
import { getRuntime } from "#wasm/runtime";
import { getHostLanguage, getHostTheme, reportHeight } from "../app/frame.ts";
import { renderDisplayButtons } from "../components/display-buttons.ts";
import { guardDoubleClicks } from "../components/double-click.ts";
import { renderPreservingFocus } from "../components/focus.ts";
import { selectCatalog } from "../components/locale.ts";
import { isFramed } from "../components/transfer.ts";
import { replaceStaleTranslations } from "../components/translation.ts";
import { ViewState } from "../components/view-state.ts";
import { renderNotice } from "../components/widgets.ts";
import { fallbackId } from "../standalone/document.ts";
import labStyles from "../styles/lab.css";
import pageStyles from "../styles/page.css";
import type { AssignmentAttempt } from "./attempt.ts";
import { StudentSession } from "./session.ts";
import { renderAssignment } from "./sheet-view.ts";

class AssignmentElement extends LitElement {
  static override styles = unsafeCSS(labStyles);
  readonly header = document.createElement("header");
  readonly #handout: Handout | null = JSON.parse(document.getElementById(handoutElementId)?.textContent ?? "null");
  readonly #display = new URLSearchParams(location.hash.slice(1));
  #session: StudentSession | undefined;
  #hasRuntimeFailed = false;
  #viewState = new ViewState(() => this.requestUpdate());
  /** The attempt that `#viewState` belongs to. */
  #viewedAttempt: AssignmentAttempt | undefined;

  get #messages(): MessageCatalog {
    return selectCatalog(this.#display.get("lang") ?? undefined, getHostLanguage());
  }

  get #theme(): string {
    return ["light", "dark"].find((theme) => theme === this.#display.get("theme")) ?? getHostTheme();
  }

  protected override async firstUpdated(): Promise<void> {
    guardDoubleClicks(this.renderRoot);
    const runtime = await getRuntime().catch(() => undefined);
    this.#hasRuntimeFailed = !runtime;
    this.requestUpdate();
    if (!runtime || !this.#handout) return;
    const session = new StudentSession(runtime, this.#handout, () => this.requestUpdate());
    this.#session = session;
    // A page in the back/forward cache receives no storage events.
    for (const type of ["storage", "pageshow"]) addEventListener(type, () => session.syncWithStorage());
    addEventListener("beforeunload", (event) => {
      if (!session.storage.isPersistent && session.state?.attempt.hasUnexportedChanges) event.preventDefault();
    });
  }

  protected override update(changedProperties: Map<PropertyKey, unknown>): void {
    // The view state can hold the text of a submission, which the next student must not see.
    if (this.#session?.state?.attempt !== this.#viewedAttempt)
      this.#viewState = new ViewState(this.#viewState.requestRender);
    this.#viewedAttempt = this.#session?.state?.attempt;
    renderPreservingFocus(this.renderRoot as ShadowRoot, () => super.update(changedProperties));
    replaceStaleTranslations(this.renderRoot);
  }

  protected override render(): TemplateResult {
    return html`<div class="root standalone" lang=${this.#messages.locale} data-theme=${this.#theme} tabindex="-1">${this.#renderContents(this.#messages)}</div>`;
  }

  protected override updated(): void {
    const messages = this.#messages;
    const { documentElement } = document;
    documentElement.lang = messages.locale;
    for (const node of [documentElement, this.header.parentElement]) node?.setAttribute("data-theme", this.#theme);
    document.title = `${this.#handout?.title[messages.locale] ?? messages.assignment.title} · weightlab`;
    const buttons = renderDisplayButtons(messages, this.#theme, (change) => this.#setDisplay(change));
    render(
      html`<h1>weightlab <span>${messages.assignment.title}</span></h1><div class="header-actions">${buttons}</div>`,
      this.header,
    );
    replaceStaleTranslations(this.header);
    if (this.#viewState.shouldScrollToTop && (this.getBoundingClientRect().top < 0 || isFramed()))
      this.scrollIntoView();
    this.#viewState.shouldScrollToTop = false;
  }

  #renderContents(messages: MessageCatalog): unknown {
    if (!this.#handout) return renderNotice("error", messages.studentPage.noHandout);
    if (this.#hasRuntimeFailed) return renderNotice("error", formatProblem({ code: "noWebAssembly" }, messages));
    if (!this.#session) return html`<p class="placeholder">${messages.status.loading}</p>`;
    return renderAssignment({ session: this.#session, viewState: this.#viewState, messages });
  }

  #setDisplay(change: Record<string, string>): void {
    for (const [name, value] of Object.entries(change)) this.#display.set(name, value);
    this.requestUpdate();
    history.replaceState(null, "", `#${this.#display}`);
  }
}

export function startStudentPage(): void {
  customElements.define("weightlab-assignment", AssignmentElement);
  const styles = [AssignmentElement.styles, unsafeCSS(pageStyles)];
  document.adoptedStyleSheets = styles.flatMap(({ styleSheet }) => styleSheet ?? []);
  const element = new AssignmentElement();
  const root = Object.assign(document.createElement("div"), { className: "root page" });
  root.append(element.header);
  root.appendChild(document.createElement("main")).append(element);
  document.body.append(root);
  reportHeight(root);
  document.getElementById(fallbackId)?.remove();
}
