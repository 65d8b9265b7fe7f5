import { isFramed } from "../components/transfer.ts";
import { darkSchemeQuery, getInheritedLanguage, getInheritedTheme } from "../element/host.ts";

/** Posts the page's height to the parent window whenever it changes, so that an LMS such as Canvas can fit the frame. */
export function reportHeight(page: HTMLElement): void {
  if (!isFramed()) return;
  new ResizeObserver(() => {
    const height = Math.ceil(page.getBoundingClientRect().height);
    if (page.clientWidth > 0) window.parent.postMessage({ subject: "lti.frameResize", height }, "*");
  }).observe(page);
}

/** Returns the `<iframe>` that contains this page, if the host page has the same origin. */
function getFrameElement(): Element | undefined {
  try {
    return window.frameElement ?? undefined;
  } catch {
    return undefined;
  }
}

export const getHostLanguage = (): string | undefined => getInheritedLanguage(getFrameElement());

/** A frame inherits its host page's theme. A cross-origin host is assumed to be light, as nearly all course pages are. */
export function getHostTheme(): "light" | "dark" {
  if (!isFramed()) return darkSchemeQuery.matches ? "dark" : "light";
  const frameElement = getFrameElement();
  return frameElement ? getInheritedTheme(frameElement) : "light";
}
