import type { MessageCatalog, SettingFormatter } from "#wasm/locales";
import type { RawSettings, SettingName } from "#wasm/schema";
import { formatNumber } from "#wasm/util";
import type { LabStore } from "../state/lab-store.ts";
import type { ViewState } from "./view-state.ts";

/** The inputs shared by all render functions. */
export interface RenderContext {
  store: LabStore;
  viewState: ViewState;
  messages: MessageCatalog;
  /** Base URL of shareable links, if there is one. */
  address: string | undefined;
  isStandalone: boolean;
  /** Set for a lab embedded in an exercise question, which omits headings and tools. */
  isInQuestion?: boolean;
  /** Set inside a lesson's step, whose figure has its tools in one disclosure. */
  isInStep?: boolean;
  /** Set for the full-screen copy of a figure, and for a slide. */
  isPresentation?: boolean;
  /** Keeps element ids unique where one setting has several controls. */
  idPrefix?: string;
}

export const setSettings = ({ store }: Pick<RenderContext, "store">, settings: RawSettings): void =>
  store.dispatch({ type: "setSettings", settings });

/** Formats error messages for the page: settings by their labels, and limits with digit grouping. */
export const createLabelFormatter = (messages: MessageCatalog): SettingFormatter => ({
  formatName: (name) => `“${messages.settings[name as SettingName]?.[0] ?? name}”`,
  formatNumber: (value) => formatNumber(value, messages),
});
