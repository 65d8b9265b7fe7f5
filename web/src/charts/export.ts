import { sanitizeLine } from "#wasm/util";
import { toDataUrl } from "../components/transfer.ts";

const inlinedProperties =
  "fill fill-opacity stroke stroke-width stroke-opacity stroke-dasharray stroke-linejoin opacity paint-order shape-rendering font-size font-weight font-family text-anchor";
const pngScale = 3;
const noteCharacterWidth = 6;
const noteLineHeight = 15;

const wrapText = (text: string, lineLength: number) =>
  text.match(new RegExp(`\\S.{0,${lineLength}}(?=\\s|$)|\\S+`, "gu")) ?? [];

/** Serializes the SVG in `container` as a standalone file, in light colors whatever the theme. */
export function serializeSvg(container: HTMLElement, heading: string, notes: string[]): string {
  const { dataset } = container.closest(".root") as HTMLElement;
  const { theme } = dataset;
  if (theme === "dark") dataset.theme = "dark-export";
  try {
    return serializeWithComputedStyles(container, heading, notes);
  } finally {
    dataset.theme = theme;
  }
}

function serializeWithComputedStyles(container: HTMLElement, heading: string, notes: string[]): string {
  const source = container.querySelector("svg") as SVGSVGElement;
  const clone = source.cloneNode(true) as SVGSVGElement;
  const clonedNodes = [...clone.querySelectorAll("*")];
  source.querySelectorAll("*").forEach((node, i) => {
    const [style, parentStyle] = [getComputedStyle(node), getComputedStyle(node.parentElement as Element)];
    for (const name of inlinedProperties.split(" ")) {
      const value = style.getPropertyValue(name);
      if (node.parentNode === source || value !== parentStyle.getPropertyValue(name))
        clonedNodes[i]?.setAttribute(name, value);
    }
  });
  const { width, height } = source.viewBox.baseVal;
  const background = document.createElementNS(source.namespaceURI, "rect");
  const setAttributes = (node: Element, attributes: object) => {
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  };
  const { color, fontFamily, backgroundColor } = getComputedStyle(container);
  const createTextNode = (text: string, y: number, size: number, weight: number) => {
    const node = document.createElementNS(source.namespaceURI, "text");
    node.textContent = text;
    setAttributes(node, { y, fill: color, "font-family": fontFamily, "font-size": size, "font-weight": weight });
    return node;
  };
  const lines = notes.flatMap((note) => wrapText(note, Math.floor(width / noteCharacterWidth)));
  const totalHeight = height + 56 + lines.length * noteLineHeight;
  setAttributes(clone, { width: width + 24, height: totalHeight, viewBox: `-12 -36 ${width + 24} ${totalHeight}` });
  setAttributes(background, { x: -12, y: -36, width: "100%", height: "100%", fill: backgroundColor });
  clone.prepend(
    background,
    createTextNode(heading, -10, 14, 600),
    ...lines.map((line, i) => createTextNode(line, height + 20 + i * noteLineHeight, 11, 400)),
  );
  // XML forbids control characters, which a custom dataset's labels may contain.
  return sanitizeLine(new XMLSerializer().serializeToString(clone).replace(/<!-{2}.*?-->/g, ""));
}

export async function toPng(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = await toDataUrl(new Blob([svg], { type: "image/svg+xml" }));
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * pngScale, image.height * pngScale);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
