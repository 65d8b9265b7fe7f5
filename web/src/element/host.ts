// What the element inherits from its host page: language, theme and visibility.
import type { ReactiveController, ReactiveElement } from "lit";

export const darkSchemeQuery = matchMedia("(prefers-color-scheme: dark)");

/** Returns the nearest `lang` attribute at or above `element`, crossing shadow roots. */
export function getInheritedLanguage(element: Element | undefined): string | undefined {
  if (!element) return undefined;
  return (
    element.closest("[lang]")?.getAttribute("lang") ?? getInheritedLanguage((element.getRootNode() as ShadowRoot).host)
  );
}

/** Returns the lightness, from 0 to 1, of a computed color in rgb(), lab(), lch(), oklab() or oklch() notation. */
function getLightness(color: string): number {
  const [first = 0, second = 0, third = 0] = color.match(/[\d.]+/g)?.map(Number) ?? [];
  if (color.startsWith("rgb")) return (first + second + third) / (3 * 255);
  return color.startsWith("l") ? first / 100 : first;
}

/** Infers the theme from the text color, because many dark pages do not set `color-scheme`. */
export const getInheritedTheme = (element: Element): "light" | "dark" =>
  getLightness(getComputedStyle(element).color) > 0.55 ? "dark" : "light";

/** Updates the element when the host page's language or theme may have changed, and tracks viewport proximity. */
export class HostPageController implements ReactiveController {
  /** Whether the element has come within 300px of the viewport since it was connected. */
  hasNearedViewport = false;
  readonly #element: ReactiveElement;
  readonly #requestUpdate = () => this.#element.requestUpdate();
  readonly #languageObserver = new MutationObserver(this.#requestUpdate);
  readonly #themeObserver = new MutationObserver(this.#requestUpdate);
  readonly #viewportObserver: IntersectionObserver;

  constructor(element: ReactiveElement, onNearViewport: () => void) {
    this.#element = element;
    const handleIntersection = (entries: IntersectionObserverEntry[]) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      this.hasNearedViewport = true;
      onNearViewport();
    };
    this.#viewportObserver = new IntersectionObserver(handleIntersection, { rootMargin: "300px" });
    element.addController(this);
  }

  hostConnected(): void {
    const { documentElement, body } = document;
    // The element is observed separately, because it may be inside a shadow tree.
    for (const node of [documentElement, this.#element])
      this.#languageObserver.observe(node, { attributeFilter: ["lang"], subtree: true });
    // Sites switch themes with a class or another attribute on one of these nodes.
    for (const node of [documentElement, body]) this.#themeObserver.observe(node, { attributes: true });
    darkSchemeQuery.addEventListener("change", this.#requestUpdate);
    this.#viewportObserver.observe(this.#element);
    this.#requestUpdate();
  }

  hostDisconnected(): void {
    for (const observer of [this.#languageObserver, this.#themeObserver, this.#viewportObserver]) observer.disconnect();
    darkSchemeQuery.removeEventListener("change", this.#requestUpdate);
    this.hasNearedViewport = false;
  }
}
