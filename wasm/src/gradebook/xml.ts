import type { Element, ElementContent } from "xast";
import { toXml } from "xast-util-to-xml";

/** A string becomes a text node, so any markup in it is escaped. */
export type XmlChild = Element | string;

const toNode = (child: XmlChild): ElementContent =>
  typeof child === "string" ? { type: "text", value: child } : child;

export const createElement = (
  name: string,
  children: XmlChild[] = [],
  attributes: Record<string, string> = {},
): Element => ({
  type: "element",
  name,
  attributes,
  children: children.map(toNode),
});

/** Outside XML 1.0's `Char` production. `toXml` removes only the control characters among them. */
const forbiddenCharacters = /[\p{Cs}\ufffe\uffff]/gu;

// `toXml` does not escape "]]>", which XML forbids in character data.
export const serializeXml = (children: XmlChild[]): string =>
  toXml(children.map(toNode)).replace(forbiddenCharacters, "").replaceAll("]]>", "]]&gt;");

export const serializeXmlDocument = (root: Element): string =>
  `<?xml version="1.0" encoding="UTF-8"?>\n${serializeXml([root])}\n`;
