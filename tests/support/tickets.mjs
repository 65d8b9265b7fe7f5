const textsByLabel = {
  Fatura: ["fatura yüksek", "ödeme görünmüyor", "borç ıslak imzalı", "İade bekliyorum"],
  Arıza: ["ışık yanmıyor", "su akmıyor", "bağlantı koptu", "kablo yandı"],
  Sayaç: ["sayaç dönmüyor", "endeks hatalı", "mühür kırık", "okuma yapılmadı"],
};
const prefixesByDomain = {
  base: ["merhaba,", "dün akşam", "yine", 'dediler ki "olur"', "lütfen bakın;"],
  target: ["kayıt 12:", "acil", "not", "ekip-3", "tekrar"],
};

/** Synthetic support tickets in two domains: [text, label, domain]. */
export const tickets = Object.entries(prefixesByDomain).flatMap(([domain, prefixes]) =>
  Object.entries(textsByLabel).flatMap(([label, texts]) =>
    prefixes.flatMap((prefix) => texts.map((text) => [`${prefix} ${text}`, label, domain])),
  ),
);

export function toCsv(rows, { header = ["text", "label", "domain"], delimiter = ",", newline = "\n" } = {}) {
  const quoteCell = (text) => (/[",;\t\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  return [header, ...rows].map((row) => row.map(quoteCell).join(delimiter) + newline).join("");
}

export function toWindows1254(text) {
  const characters = new TextDecoder("windows-1254").decode(Uint8Array.from({ length: 256 }, (_, byte) => byte));
  return Uint8Array.from(text, (character) => characters.indexOf(character));
}
