export function decodeBase64(text: string): Uint8Array<ArrayBuffer> {
  // The native decoder shortens page startup, but only browsers from 2025 onward have it.
  if ("fromBase64" in Uint8Array) return (Uint8Array.fromBase64 as typeof decodeBase64)(text);
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

export const encodeBase64 = (bytes: Uint8Array): string =>
  btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
