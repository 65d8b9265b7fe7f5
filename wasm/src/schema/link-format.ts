// The URL format of links. It must stay backward compatible; see docs/links.md.

/** Shared by links and saved copies. */
export const formatVersion = 2;
/** The last entry of every hash. A link without it was truncated. */
export const endMarker = "end";

// Commas, colons and slashes are legal in a hash, and are left unescaped for readability.
const encodeHashValue = (text: string) =>
  new URLSearchParams({ "": text })
    .toString()
    .slice(1)
    .replace(/%2C|%3A|%2F/g, decodeURIComponent);

export function serializeHash(entries: [name: string, value: unknown][]): string {
  const pairs = entries.map(([name, value]) => `${name}=${encodeHashValue(String(value))}`);
  return [`v=${formatVersion}`, ...pairs, endMarker].join("&");
}

export const isHttpUrl = (text: string): boolean => /^https?:\/\/[^\s"<>]+$/i.test(text);

/** A Moodle activity's address. It names a page around the file, which does not pass the hash on to it. */
export const isMoodleViewUrl = (text: string): boolean => /^[^?#]*\/view\.php(?:$|[?#])/i.test(text);

/** The URL of weightlab.html, from that of the page, its directory or weightlab.js; undefined if it is invalid. */
export function resolvePageUrl(address: string): string | undefined {
  if (!isHttpUrl(address) || isMoodleViewUrl(address)) return undefined;
  try {
    const url = Object.assign(new URL(address), { hash: "" });
    // With this parameter, Moodle sends the file as a download instead of showing it.
    if (url.searchParams.has("forcedownload")) url.searchParams.delete("forcedownload");
    if (!url.search && !/\.(html?|php)$/i.test(url.pathname))
      url.pathname = url.pathname.replace(/\/?(weightlab\.js)?$/, "/weightlab.html");
    return url.href;
  } catch {
    return undefined;
  }
}
