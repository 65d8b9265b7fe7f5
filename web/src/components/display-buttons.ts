import { html, type TemplateResult } from "lit";
import { catalogs, type MessageCatalog } from "#wasm/locales";

/** A button for each other language, and one for the other theme. */
export function renderDisplayButtons(
  messages: MessageCatalog,
  theme: string,
  setDisplay: (change: { lang?: string; theme?: string }) => void,
): TemplateResult {
  const isDark = theme === "dark";
  const languageButtons = Object.entries(catalogs)
    .filter(([, catalog]) => catalog !== messages)
    .map(
      ([lang, catalog]) =>
        html`<button type="button" class="ghost" lang=${lang} @click=${() => setDisplay({ lang })}>${catalog.languageName}</button>`,
    );
  const themeLabel = isDark ? messages.page.lightTheme : messages.page.darkTheme;
  return html`${languageButtons}
    <button type="button" class="ghost theme-toggle" aria-label=${themeLabel} title=${themeLabel} @click=${() => setDisplay({ theme: isDark ? "light" : "dark" })}></button>`;
}
