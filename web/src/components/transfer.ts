/** Clipboard and download helpers that also work in embedded frames. */

export const isFramed = (): boolean => window.parent !== window;

/** Rich-text editors paste `html` if it is present, and plain-text fields paste `text`. */
export interface ClipboardContents {
  text: string;
  html?: string | undefined;
}

export async function copyText({ text, html }: ClipboardContents): Promise<boolean> {
  let isCopied = false;
  const handleCopy = (event: ClipboardEvent) => {
    event.clipboardData?.setData("text/plain", text);
    if (html) event.clipboardData?.setData("text/html", html);
    event.preventDefault();
    event.stopImmediatePropagation();
    isCopied = true;
  };
  // The deprecated execCommand is the only API that works in sandboxed and cross-origin frames.
  window.addEventListener("copy", handleCopy, true);
  document.execCommand("copy");
  window.removeEventListener("copy", handleCopy, true);
  if (isCopied) return true;
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** `png` is a promise because Safari allows the write only synchronously within the user gesture. */
export async function copyImage(png: Promise<Blob>): Promise<boolean> {
  try {
    await navigator.clipboard.write([new ClipboardItem({ "image/png": png })]);
    return true;
  } catch {
    return false;
  }
}

export function downloadFile(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function toDataUrl(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = reject;
    reader.readAsDataURL(blob);
  });
}
