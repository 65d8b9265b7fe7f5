/**
 * Call after each render into `root`. A browser's page translation replaces text nodes with `<font>` elements, and Lit
 * then assigns new text to their `data` property, which has no effect. This replaces each such element with that text.
 */
export function replaceStaleTranslations(root: ParentNode): void {
  for (const element of root.querySelectorAll("font")) if ("data" in element) element.replaceWith(String(element.data));
}
