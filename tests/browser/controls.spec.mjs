import { run } from "weightlab";
import { getCatalog } from "#wasm/locales";
import { expect, test } from "../support/fixtures.mjs";
import { clickButton, getField, getFigure, getTable, toggleDisclosure } from "../support/page-actions.mjs";

const messages = getCatalog("en");

test("one slider sets the rank of the highlighted row, storage and the cut", async ({ openLab }) => {
  const page = await openLab();
  const slider = page.getByRole("slider", { name: "Rank", exact: true }).first();
  await slider.fill("7");
  await expect(getTable(page, "methods").locator("tr[aria-current]")).toContainText("r=7");
  await expect(getTable(page, "storage")).toContainText("r=7");
  await expect(page.locator(".changed-settings")).toHaveText("Changed: Ranks = 1, 2, 3, 4, 7 · Rank = 7");
  await clickButton(page, "Inside");
  await getFigure(page, "lowRankFigure").scrollIntoViewIfNeeded();
  await expect(getFigure(page, "lowRankFigure")).toContainText("Cut to rank 7");
  await expect(page.getByRole("slider")).toHaveCount(1);
  await expect(getField(page, "Alpha")).toHaveValue("7");
});

test("a rank that a link sets separately is named, and can be aligned", async ({ openLab }) => {
  const page = await openLab("part=experiments&storageRank=3");
  await expect(page.locator(".unaligned-settings")).toContainText("Stored rank = 3");
  await clickButton(page, messages.controls.useEverywhere("2"));
  await expect(page.locator(".unaligned-settings")).toHaveCount(0);
});

test("tapping a matrix describes it and one weight, and changes no setting", async ({ openLab }) => {
  const page = await openLab("show=networkFigure");
  const url = page.url();
  const { tensors } = (await run("adaptation", {}, { tables: ["tensors"] })).tables;
  const { start } = tensors.find(({ layer, part }) => layer === "body" && part === "weights");
  await page.locator('[data-matrix="body-weights"]').click({ position: { x: 7, y: 7 } });
  await expect(page.locator(".matrix-inspection")).toContainText(
    `W: 12 × 12 = 144 frozen weights. Marked weight: ${start[0].toFixed(4)}`,
  );
  await page.locator('[data-matrix="lookup-down"]').click();
  await expect(page.locator(".matrix-inspection")).toContainText("A: 2 × 174 = 348 trained weights");
  expect(page.url()).toBe(url);
});

test("the Share menu has no teacher's tool, and a section displays one paragraph", async ({ openLab }) => {
  const page = await openLab("part=inside");
  await toggleDisclosure(page, "Share");
  await expect(page.locator(".share button")).toHaveText(["Copy link", "Copy my result", "Save a copy"]);
  for (const section of await page.locator("section").all()) await expect(section.locator(".sidebar p")).toHaveCount(1);
});

test("a practice sheet starts without a student number, and its work survives a reload", async ({ openPage, site }) => {
  const page = await openPage(`${site.labUrl}#sheet=adaptation`);
  await clickButton(page, messages.exercise.startAsGuest);
  const secondQuestion = page.locator(".stepper button").nth(1);
  await secondQuestion.click();
  await page.reload();
  await expect(secondQuestion).toHaveAttribute("aria-current", "step");
  await clickButton(page, messages.exercise.enterStudentId);
  await clickButton(page, messages.exercise.startAsGuest);
  await expect(secondQuestion).toHaveAttribute("aria-current", "step");
});

test("the network says why it failed, and its button repairs it", async ({ openLab }) => {
  for (const [hash, text, buttonName] of [
    ["replay=48", /collapsed.*Less replay/, /to 0\.04/],
    ["liveRank=8&alpha=16", /Alpha \/ rank is 16 \/ 8/, messages.adaptation.resetAlpha],
  ]) {
    const page = await openLab(`show=networkFigure,captions&${hash}`);
    const notice = getFigure(page, "networkFigure").locator(".notice");
    await expect(notice).toContainText(text);
    await notice.getByRole("button", { name: buttonName }).click();
    await expect(notice).toHaveCount(0);
  }
});
