import type { ReadOptions } from "#wasm/datasets";
import { appendDomainName, withDomainNames } from "#wasm/formatting";
import { catalogs, getCatalog, type MessageCatalog } from "#wasm/locales";

/** The primary subtag of a BCP 47 tag: "tr" for "tr-TR". */
const parseLanguageCode = (tag: string | undefined) => tag?.toLowerCase().split("-")[0];

export const isSupportedLanguage = (tag: string | undefined): boolean =>
  Object.hasOwn(catalogs, parseLanguageCode(tag) ?? "");

/** The catalog of the first supported language in `preferredTags`, then in the browser's list, or else the default. */
export const selectCatalog = (...preferredTags: (string | undefined)[]): MessageCatalog =>
  getCatalog(parseLanguageCode([...preferredTags, ...navigator.languages].find(isSupportedLanguage)));

const catalogCache = new WeakMap<ReadOptions, Map<MessageCatalog, MessageCatalog>>();

/**
 * Appends `file`'s domain names to the labels of the general and field domains.
 * Memoized, because views compare catalogs by identity to skip rendering.
 */
export function withFileDomainNames(messages: MessageCatalog, file: ReadOptions | undefined): MessageCatalog {
  const { base, target } = file ?? {};
  if (!file || base === undefined || target === undefined) return messages;
  const fileCatalogs = catalogCache.get(file) ?? new Map<MessageCatalog, MessageCatalog>();
  const { field, general } = messages.adaptation.accuracyLabels;
  const accuracyLabels = { field: appendDomainName(field, target), general: appendDomainName(general, base) };
  const catalog = fileCatalogs.get(messages) ?? {
    ...withDomainNames(messages, base, target),
    adaptation: { ...messages.adaptation, accuracyLabels },
  };
  catalogCache.set(file, fileCatalogs.set(messages, catalog));
  return catalog;
}
