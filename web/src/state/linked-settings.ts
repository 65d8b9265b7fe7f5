// One control for several settings: a change of the leader is also written to its followers. The core is unaware of
// this, so a link lists every value, and links, saved copies and `run()` resolve their defaults as they always have.
import type { Plan } from "#wasm/runtime";
import type { RawSettings, SettingName } from "#wasm/schema";
import { getLabConfig, getSectionControls, type SettingLink } from "./lab-config.ts";
import { Outline } from "./outline.ts";
import { filterSettings, isSameValue, partitionValidSettings } from "./settings.ts";
import { getRawSettings, type LabState, type LinkHistory } from "./state.ts";

type BoundPlanner = (rawSettings: RawSettings) => Plan;

const getLeaderValue = ({ leader }: SettingLink, { settings }: Plan) => (settings as RawSettings)[leader] as number;
const getListItems = ({ list }: SettingLink, { settings }: Plan) => (settings as RawSettings)[list] as number[];

/** Applies the valid `changes`, and omits those that equal their defaults, which keeps links short. */
function applyNonDefault(getPlan: BoundPlanner, base: RawSettings, changes: RawSettings): RawSettings {
  const { accepted } = partitionValidSettings(getPlan, base, changes);
  const { declarations } = getPlan(accepted);
  const isDefault = (name: string) =>
    isSameValue(accepted[name], declarations.find((setting) => setting.name === name)?.defaultValue);
  return filterSettings(accepted, (name) => !(name in changes && isDefault(name)));
}

/**
 * Returns `settings`, in which the leader has just been set, with the followers and the list updated. A follower that
 * `state` has explicitly at another value than its leader's keeps that value.
 */
export function propagateLeader(
  state: LabState,
  settings: RawSettings,
  getPlan: BoundPlanner,
): { settings: RawSettings; linkHistory: LinkHistory } {
  const { settingLink: link } = new Outline(state);
  const { linkHistory } = state;
  if (!link) return { settings, linkHistory };
  const previousSettings = getRawSettings(state);
  const previousFollowers = link.getFollowers(getLeaderValue(link, getPlan(previousSettings)));
  const overrides = filterSettings(
    settings,
    (name) =>
      name in previousFollowers &&
      (!isSameValue(settings[name], previousFollowers[name]) || settings[name] === linkHistory.overrides?.[name]),
  );
  const value = getLeaderValue(link, getPlan(settings));
  const listedItems = getListItems(link, getPlan(settings));
  const isListUnedited = isSameValue(listedItems, linkHistory.extendedList);
  const items = (isListUnedited && linkHistory.originalList) || listedItems;
  const list = items.includes(value) ? items : [...items, value].sort((a, b) => a - b);
  return {
    settings: applyNonDefault(getPlan, settings, {
      [link.list]: list,
      ...filterSettings(link.getFollowers(value), (name) => !(name in overrides)),
    }),
    linkHistory: { overrides, originalList: items, extendedList: list },
  };
}

/** The followers that have a control of their own in a selection, and are displayed in the current part. */
function getDisplayedFollowers(state: LabState, outline: Outline): SettingName[] {
  const { sections } = getLabConfig(state.configs, state.lab);
  return sections.filter(({ part }) => part === outline.resolvePart(state.part)).flatMap(getSectionControls);
}

/** If the leader has its default value, gives it to the displayed followers that were left at another default. */
export function alignDefaultFollowers(state: LabState, getPlan: BoundPlanner): LabState {
  const outline = new Outline(state);
  const { settingLink: link } = outline;
  const settings = getRawSettings(state);
  if (!link || link.leader in settings || state.sheet || state.awaitedFile) return state;
  const displayedNames: string[] = getDisplayedFollowers(state, outline);
  const changes = filterSettings(
    link.getFollowers(getLeaderValue(link, getPlan(settings))),
    (name) => displayedNames.includes(name) && !(name in settings),
  );
  const aligned = applyNonDefault(getPlan, settings, changes);
  return { ...state, settingsByLab: { ...state.settingsByLab, [state.lab]: aligned } };
}

/** Returns the numeric followers that differ from the leader, and the list if it lacks the leader's value. */
export function getUnalignedNames(state: LabState, outline: Outline, plan: Plan): SettingName[] {
  const { settingLink: link } = outline;
  if (!link) return [];
  const value = getLeaderValue(link, plan);
  const { rawSettings } = plan;
  // A follower that only has another default is aligned by `alignDefaultFollowers` before it is displayed.
  const isRelevant = (name: SettingName) =>
    name in rawSettings || link.leader in rawSettings || getDisplayedFollowers(state, outline).includes(name);
  const followerNames = (Object.keys(link.getFollowers(value)) as SettingName[]).filter((name) => {
    const followerValue = (plan.settings as RawSettings)[name];
    return typeof followerValue === "number" && followerValue !== value && isRelevant(name);
  });
  return getListItems(link, plan).includes(value) ? followerNames : [link.list, ...followerNames];
}

/** Returns the followers whose value the leader's implies. */
export function getAlignedNames({ settingLink: link }: Outline, plan: Plan): string[] {
  const followers = link?.getFollowers(getLeaderValue(link, plan)) ?? {};
  return Object.keys(followers).filter((name) => (plan.settings as RawSettings)[name] === followers[name]);
}
