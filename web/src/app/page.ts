import { html, type ReactiveController, render, unsafeCSS } from "lit";
import { WeightlabError } from "#wasm/errors";
import { formatProblem } from "#wasm/locales";
import { getRuntime } from "#wasm/runtime";
import { closeOtherMenus } from "../components/disclosure.ts";
import { guardDoubleClicks } from "../components/double-click.ts";
import { selectCatalog } from "../components/locale.ts";
import { replaceStaleTranslations } from "../components/translation.ts";
import { ViewState } from "../components/view-state.ts";
import { defineElement, WeightLab } from "../element/element.ts";
import { BrowserAttemptStorage } from "../exercises/browser-storage.ts";
import { ScormAttemptStorage } from "../exercises/scorm-storage.ts";
import { fallbackId } from "../standalone/document.ts";
import { readSavedCopy } from "../standalone/saved-copy.ts";
import { type ParsedLink, parseLink } from "../state/link.ts";
import pageStyles from "../styles/page.css";
import { handleFileDrop } from "../views/data-panel.ts";
import { AddressBar, type Navigation } from "./address-bar.ts";
import { getHostLanguage, getHostTheme, reportHeight } from "./frame.ts";
import { renderHeader } from "./header.ts";
import { PastedRowsStorage } from "./pasted-rows.ts";
import { reserveScrollRange } from "./scroll-restoration.ts";
import { renderTeacherMenu } from "./teacher-menu.ts";

/** The stand-alone page, as a controller of its `<weight-lab>`: each update also syncs the header, URL and storage. */
class PageController implements ReactiveController {
  readonly #element: WeightLab;
  readonly #addressBar: AddressBar;
  readonly #root = Object.assign(document.createElement("div"), { className: "root page" });
  readonly #header = this.#root.appendChild(document.createElement("header"));
  readonly #footer = document.createElement("footer");
  readonly #headerViewState = new ViewState(() => this.#renderPage());
  readonly #savedCopy = readSavedCopy();
  readonly #pastedRows = new PastedRowsStorage();
  /** The last link that was opened. It supplies the language and theme until the store exists. */
  #parsedLink: ParsedLink | undefined;

  constructor(element: WeightLab, addressBar: AddressBar) {
    this.#element = element;
    this.#addressBar = addressBar;
    element.isStandalone = true;
    element.isEager = true;
    element.attemptStorage = this.#savedCopy?.isScorm ? new ScormAttemptStorage() : new BrowserAttemptStorage(window);
    element.withStore((store) => {
      this.#pastedRows.restoreState(store);
      if (this.#savedCopy?.source) store.dispatch({ type: "addRecentFile", source: this.#savedCopy.source });
    });
    addressBar.observeNavigation((navigation) => this.#handleNavigation(navigation));
    element.addController(this);
  }

  mountPage(): void {
    const element = this.#element;
    element.addEventListener("result", () => element.store?.runtime.pool.warmUp(), { once: true });
    this.#root.addEventListener("click", closeOtherMenus);
    guardDoubleClicks(this.#root);
    for (const type of ["dragover", "drop"] as const)
      addEventListener(type, (event) =>
        handleFileDrop(document.querySelector("dialog") ? undefined : element.store, element.viewState, event),
      );
    // The element inherits the document's language and theme, so they are set before it connects.
    this.#renderPage();
    this.#root.appendChild(document.createElement("main")).append(element);
    this.#root.append(this.#footer);
    document.body.append(this.#root);
    reportHeight(this.#root);
    reserveScrollRange(element);
  }

  hostUpdated(): void {
    this.#renderPage();
    const { store } = this.#element;
    if (!store) return;
    // A truncated link stays in the URL, so that it is still reported as truncated after a reload.
    if (!store.state.isLinkTruncated) this.#addressBar.writeLink(store.link, store.snapshot);
    this.#element.isPastedDataPersisted = this.#pastedRows.saveState(store.state);
  }

  #handleNavigation({ hash, snapshot, isSameVisit }: Navigation): void {
    const savedCopy = this.#savedCopy;
    const parsedLink = parseLink(hash.length > 1 ? hash : (savedCopy?.hash ?? ""));
    const { lab, part, step, run, sheet } = parsedLink.link;
    this.#parsedLink = parsedLink;
    this.#element.withStore((store) =>
      store.dispatch(
        isSameVisit
          ? { type: "navigate", lab, part, step, run, sheet }
          : { type: "openLink", parsedLink, snapshot: snapshot ?? savedCopy?.snapshot ?? {} },
      ),
    );
  }

  #renderPage(): void {
    const { store, viewState: labViewState } = this.#element;
    const display = store?.state.display ?? this.#parsedLink?.link ?? {};
    const messages = selectCatalog(display.lang, getHostLanguage());
    const theme = display.theme ?? getHostTheme();
    const { documentElement } = document;
    // The element observes these attributes, so a redundant write would cause an update loop.
    if (documentElement.lang !== messages.locale) documentElement.lang = messages.locale;
    if (documentElement.dataset.theme !== theme) documentElement.dataset.theme = this.#root.dataset.theme = theme;
    if (!store) return void render(html`<h1>weightlab</h1>`, this.#header);
    const address = display.address ?? this.#addressBar.address;
    const context = { store, viewState: this.#headerViewState, messages, address, isStandalone: true };
    render(renderHeader(context, theme), this.#header);
    render(renderTeacherMenu(context, this.#root, labViewState), this.#footer);
    for (const root of [this.#header, this.#footer]) replaceStaleTranslations(root);
    document.title = `${store.state.sheet ? messages.exercise.tab : messages.labs[store.state.lab]} · weightlab`;
  }
}

export function startPage(): void {
  // WebAssembly compiles while the page is built. The element reports a failure.
  getRuntime().catch(() => {});
  const addressBar = new AddressBar();
  defineElement(addressBar.address);
  // Adopted style sheets, unlike <style> elements, are allowed by a strict content security policy.
  document.adoptedStyleSheets = [WeightLab.styles, unsafeCSS(pageStyles)].flatMap(({ styleSheet }) => styleSheet ?? []);
  try {
    new PageController(document.createElement("weight-lab") as WeightLab, addressBar).mountPage();
  } catch (error) {
    // A saved copy's embedded state was rejected.
    if (!(error instanceof WeightlabError)) throw error;
    render(html`<p role="alert">${formatProblem(error.problem, selectCatalog())}</p>`, document.body);
  }
  document.getElementById(fallbackId)?.remove();
}
