import { html, nothing } from "lit";
import { annotationIds, getMainTableId, getSettings, type LabName, supportsDataset } from "#wasm/schema";
import { copyWithFeedback, renderFeedback, showFeedback } from "../components/feedback.ts";
import type { RenderContext } from "../components/render-context.ts";
import { renderButton, renderSelect } from "../components/widgets.ts";
import type { WeightLab } from "../element/element.ts";
import { getLab } from "../labs/index.ts";
import { getLabBlockIds, getSectionBlockIds, getSectionControls, toSelectionSection } from "../state/lab-config.ts";
import type { Link } from "../state/link.ts";
import { getActiveFile, stepShowId } from "../state/state.ts";
import { formatStepTitle } from "../views/lesson/step.ts";
import { formatBlockName, formatControlName, renderCheckboxList } from "./checkbox-list.ts";
import { TeacherDialog } from "./dialog.ts";
import { saveHandout } from "./handout.ts";
import { getPublicUrl, renderPublicUrlField } from "./public-url.ts";
import { type FrameHeights, formatElementSnippet, formatIframeSnippet } from "./snippets.ts";

/** The checked items, which become the link's `show` and `controls`. */
interface EmbedSelection {
  blockIds: string[];
  controlIds: string[];
}

// Both persist across dialogs until the page is closed.
const selectionsByLab = new Map<LabName, EmbedSelection>();
let selectedTheme = "";

const feedbackId = "embed";
/** Typical widths of a frame inside a course page, in CSS pixels. */
const frameWidths = { phone: 300, laptop: 700 };
const pageHeaderHeight = 110;
/** Fixed instead of measured, because a sheet's height changes with every question. */
const sheetHeights: FrameHeights = { phone: 900, laptop: 800 };

function createDefaultSelection(lab: LabName): EmbedSelection {
  const { sections, toolbarControls } = getLab(lab);
  const mainSection = sections.find(({ tables }) => tables?.includes(getMainTableId(lab)));
  return {
    blockIds: [...(mainSection ? getSectionBlockIds(mainSection) : []), ...annotationIds],
    controlIds: [...toolbarControls, ...(mainSection ? getSectionControls(toSelectionSection(mainSection)) : [])],
  };
}

/** The controls without which the figure or table `blockId` is not useful. */
function getRequiredControlIds(lab: LabName, blockId: string): string[] {
  const section = getLab(lab).sections.find((candidate) => getSectionBlockIds(candidate).includes(blockId));
  return section
    ? [...getSectionControls(toSelectionSection(section)), ...(section.requiresManyRuns ? ["runs"] : [])]
    : [];
}

/** Sorts `checkedIds` into the order of `allIds`. A link spells an empty list as "none". */
const toLinkList = (allIds: readonly string[], checkedIds: string[]) =>
  checkedIds.length > 0 ? allIds.filter((id) => checkedIds.includes(id)) : ["none"];

function openLink(elements: WeightLab[], link: Link): void {
  for (const element of elements)
    element.withStore((store) => store.dispatch({ type: "openLink", parsedLink: { link, ignoredEntries: [] } }));
}

/** Exports the checked blocks and controls, with the settings of a live preview, as an HTML snippet or a saved copy. */
export function openEmbedDialog(parent: Element, opener: Element, context: RenderContext): void {
  const { store, messages } = context;
  const { embed } = messages;
  const { lab, sheet, customSheet } = store.state;
  const dialog = new TeacherDialog(messages);
  const { viewState } = dialog;
  const file = sheet ? undefined : getActiveFile(store.state);
  const selection = selectionsByLab.get(lab) ?? createDefaultSelection(lab);
  selectionsByLab.set(lab, selection);
  const { steps = [] } = store.config;
  /** The step that is embedded alone, instead of the checked blocks. */
  let { step } = store.state;
  const labBlockIds = getLabBlockIds(getLab(lab));
  const labControlIds = [...getSettings(lab).map(({ name }) => name), ...(supportsDataset(lab) ? ["data"] : [])];

  const createLabElement = (width?: number) => {
    const element = Object.assign(document.createElement("weight-lab") as WeightLab, { isEager: true });
    if (width) element.style.width = `${width}px`;
    element.withStore((elementStore) => {
      elementStore.dispatch({ type: "setCustomSheet", sheet: customSheet });
      if (file) elementStore.dispatch({ type: "addRecentFile", source: { ...file, origin: "embedded" } });
    });
    return element;
  };
  const preview = createLabElement();
  // Two hidden copies of the preview measure the frame's height at each width.
  const [phoneProbe, laptopProbe] = [createLabElement(frameWidths.phone), createLabElement(frameWidths.laptop)];
  const measureHeights = (): FrameHeights =>
    sheet
      ? sheetHeights
      : { phone: phoneProbe.offsetHeight + pageHeaderHeight, laptop: laptopProbe.offsetHeight + pageHeaderHeight };

  const buildLink = (baseLink = preview.store?.link ?? store.link): Link => ({
    ...(sheet
      ? { lab, rawSettings: {}, sheet, controls: ["none"] }
      : {
          ...baseLink,
          step,
          show: step ? [stepShowId] : toLinkList([...labBlockIds, ...annotationIds], selection.blockIds),
          controls: step ? undefined : toLinkList(labControlIds, selection.controlIds),
        }),
    part: undefined,
    lang: messages.locale,
    theme: selectedTheme || undefined,
    address: undefined,
  });
  const refreshPreview = () => {
    openLink([preview, phoneProbe, laptopProbe], buildLink());
    showFeedback(viewState, feedbackId, "");
  };
  const handleControlsChange = (controlIds: string[]) => {
    selection.controlIds = controlIds;
    refreshPreview();
  };
  const handleBlocksChange = (blockIds: string[], addedId: string | undefined) => {
    selection.blockIds = blockIds;
    handleControlsChange([
      ...new Set([...selection.controlIds, ...(addedId ? getRequiredControlIds(lab, addedId) : [])]),
    ]);
  };
  const handleStepChange = (value: string) => {
    step = Number(value) || undefined;
    refreshPreview();
  };
  const handleThemeChange = (theme: string) => {
    selectedTheme = theme;
    refreshPreview();
  };

  const copySnippet = (formatSnippet: (url: string) => string, successMessage: string) => {
    const url = getPublicUrl(context);
    if (!url) return showFeedback(viewState, feedbackId, embed.urlRequired);
    return copyWithFeedback(viewState, feedbackId, { text: formatSnippet(url) }, messages, successMessage, true);
  };
  const frameTitle = `weightlab: ${messages.labs[lab]}`;
  const copyIframe = () =>
    copySnippet((url) => formatIframeSnippet(url, buildLink(), frameTitle, measureHeights()), messages.share.copied);
  const copyElement = () => copySnippet((url) => formatElementSnippet(url, buildLink()), embed.elementCopied);
  const saveFile = () => {
    const address = sheet === "own" ? undefined : getPublicUrl(context);
    return saveHandout(viewState, feedbackId, context, { ...buildLink(), address });
  };

  const formatBlockLabel = (id: string) => formatBlockName(lab, id, messages);
  const formatControlLabel = (id: string) => formatControlName(id, messages);
  const renderCheckboxLists = () => [
    renderCheckboxList(embed.parts, labBlockIds, selection.blockIds, formatBlockLabel, handleBlocksChange),
    renderCheckboxList(embed.explanations, annotationIds, selection.blockIds, formatBlockLabel, handleBlocksChange),
    renderCheckboxList(embed.controls, labControlIds, selection.controlIds, formatControlLabel, handleControlsChange),
  ];
  const stepOptions = steps.map((each, index): [string, string] => [
    String(index + 1),
    formatStepTitle(each, index + 1, messages),
  ]);
  const renderContentOptions = () => [
    steps.length > 0
      ? renderSelect(
          messages.lesson.embedStep,
          [["", messages.lesson.embedBlocks], ...stepOptions],
          String(step ?? ""),
          handleStepChange,
        )
      : nothing,
    step ? nothing : renderCheckboxLists(),
  ];
  const note = sheet === "own" ? embed.sheetNote : file ? embed.datasetNote : nothing;
  const renderContents = () => html`<div class="embed">
      <div class="option-list">${sheet ? nothing : renderContentOptions()}${renderSelect(embed.theme, Object.entries(embed.themes), selectedTheme, handleThemeChange)}</div>
      <div>
        ${renderPublicUrlField(context, viewState, embed.noUrlHint)} <small>${note}</small>
        <div class="actions">
          ${renderButton(embed.copyIframe, copyIframe, "primary")}
          ${sheet === "own" ? nothing : renderButton(embed.copyElement, copyElement)}
          ${renderButton(embed.saveFile, saveFile)}
        </div>
        ${renderFeedback(viewState, feedbackId)}<p class="title">${embed.preview}</p>${preview}
      </div>
    </div><div class="measurement-container" inert>${sheet ? nothing : [phoneProbe, laptopProbe]}</div>`;

  openLink([preview, phoneProbe, laptopProbe], buildLink(store.link));
  preview.addEventListener("result", () => openLink([phoneProbe, laptopProbe], buildLink()));
  dialog.showModal(parent, opener, messages.page.embed, renderContents);
  dialog.element.classList.add("wide");
}
