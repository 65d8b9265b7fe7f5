import { toKebabCase } from "#wasm/schema";
import { buildLinkUrl, type Link, toLinkEntries, toPropertyName } from "../state/link.ts";

export interface FrameHeights {
  phone: number;
  laptop: number;
}

// In CSS pixels. In a narrower viewport, a course page's content column is too narrow for the laptop layout.
const laptopMinWidth = 900;

const formatAttribute = (name: string, value: string) =>
  ` ${name}="${value.replace(/[&"<>]/g, (character) => `&#${character.charCodeAt(0)};`).replaceAll("&#38;", "&amp;")}"`;

export function formatIframeSnippet(
  pageUrl: string,
  link: Link,
  title: string,
  { phone, laptop }: FrameHeights,
): string {
  const attributes = {
    src: buildLinkUrl(pageUrl, link),
    title,
    width: "100%",
    height: String(Math.max(phone, laptop)),
    // A style attribute cannot contain a media query, so this steep clamp() acts as the breakpoint.
    style: `border:0;height:clamp(${laptop}px,(${laptopMinWidth}px - 100vw)*999,${phone}px)`,
    // A frame with an opaque origin has no Web Storage for attempts.
    sandbox: `allow-scripts allow-downloads allow-popups${link.sheet ? " allow-same-origin" : ""}`,
  };
  return `<iframe${Object.entries(attributes)
    .map(([name, value]) => formatAttribute(name, value))
    .join("")}></iframe>`;
}

/** Moodle's editor strips unknown elements but keeps scripts, so the snippet creates the element in a script. */
export function formatElementSnippet(pageUrl: string, link: Link): string {
  const scriptUrl = new URL("weightlab.js", pageUrl).href;
  const attributes = JSON.stringify(
    toLinkEntries(link).map(([name, value]) => [toKebabCase(toPropertyName(name)), value]),
  ).replace(/[<>&]/g, (character) => `\\u00${character.charCodeAt(0).toString(16)}`);
  const inlineScript = `{
  const lab = document.createElement("weight-lab");
  for (const [name, value] of ${attributes}) lab.setAttribute(name, value);
  document.currentScript.before(lab);
}`;
  // A literal closing tag would end the inline script that this module is bundled into.
  const closingTag = `</${"script"}>`;
  return `<div><script${formatAttribute("src", scriptUrl)}>${closingTag}<script>${inlineScript}${closingTag}</div>`;
}
