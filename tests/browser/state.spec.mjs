import { readFileSync } from "node:fs";
import { waitForResult } from "../support/chromium.mjs";
import { expect, test } from "../support/fixtures.mjs";
import {
  clickAndCopy,
  clickAndDownload,
  clickButton,
  getChildFrame,
  getField,
  getFigure,
  getTable,
  openTeacherTool,
  openTools,
  pauseWorkers,
  readClipboard,
  toggleDisclosure,
  waitForUrlPart,
} from "../support/page-actions.mjs";
import { tickets, toCsv } from "../support/tickets.mjs";

const expectFocusInLab = (page) => expect(page.locator("weight-lab:focus-within")).toBeAttached();

async function pasteTickets(scope) {
  await openTools(scope);
  await toggleDisclosure(scope, "Your own data");
  await scope.getByLabel("Or paste rows").fill(toCsv(tickets));
  await clickButton(scope, "Use the pasted rows");
  await expect(getTable(scope, "data")).toBeVisible();
}

test("while a field is invalid, stale results are inert and cannot be copied, pinned or exported", async ({
  openLab,
}) => {
  const page = await openLab("seed=5");
  await page.evaluate(() => navigator.clipboard.writeText("unchanged"));
  await toggleDisclosure(page, "Export: Size of the model");
  await getField(page, "Seed").fill("2023-1042");
  await expect(page.getByText("whole number from 0 to 999,999,999,999")).toBeVisible();
  await expect(page.locator('[data-step="5"] .tables[inert]')).toHaveCSS("opacity", "0.3");
  await openTools(page);
  await clickButton(page, "Pin this result");
  await toggleDisclosure(page, "Share");
  for (const name of ["Copy my result", "Copy link"]) await clickButton(page, name);
  await expect(page.getByText("Not yet")).toHaveCount(2);
  expect(await readClipboard(page)).toBe("unchanged");
  await clickButton(page, "Undo");
  await expect(getField(page, "Seed")).toHaveValue("5");
  await expectFocusInLab(page);
});

test("validation errors name fields by their labels", async ({ openLab }) => {
  const page = await openLab("lab=quantization&part=experiments");
  await getField(page, "Grid from").fill("3");
  await expect(page.getByText("“Grid from” must be below “Grid to”.")).toBeVisible();
  await getField(page, "Memory budget").fill("lots");
  await expect(page.getByText("from 0 to 1125 TB")).toBeVisible();
});

test("during a long job the previous result is inert, Escape cancels, and focus is preserved", async ({ openLab }) => {
  const page = await openLab("runs=1");
  await openTools(page);
  await toggleDisclosure(page, "More settings");
  await pauseWorkers(page);
  await getField(page, "General records").fill("900000");
  await expect(page.getByText("Faded numbers are the earlier ones")).toBeVisible();
  await expect(page.locator(".tables[inert]")).not.toHaveCount(0);
  await page.keyboard.press("Escape");
  await clickButton(page, "Start");
  await expectFocusInLab(page);
  await clickButton(page, "Cancel");
  await expect(page.locator("[data-table]")).toHaveCount(0);
  await expectFocusInLab(page);
});

for (const [lab, expectedVary] of [
  ["quantization", undefined],
  ["adaptation", "all"],
]) {
  test(`a double click starts one job of 1,000 seeds, and the button does not move: ${lab}`, async ({ openLab }) => {
    const page = await openLab(`lab=${lab}&part=luck`);
    const button = page.getByRole("button", { name: "Run 1,000 seeds" });
    const initialBox = await button.boundingBox();
    // The two clicks are sent separately, so that the second always arrives while the job is in progress.
    const resumeWorkers = await pauseWorkers(page);
    await button.click();
    await expect(page.getByRole("button", { name: "Cancel" })).toBeVisible();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await resumeWorkers();
    const { settings } = await waitForResult(page);
    expect([settings.runs, settings.vary]).toEqual([1000, expectedVary]);
    expect(await button.boundingBox()).toEqual(initialBox);
    if (lab === "quantization") return;
    await page.getByLabel("Keep the same records").check();
    expect((await waitForResult(page)).tables.summary[1].fieldMean.toFixed(3)).toBe("0.994");
  });
}

test("a selected run is a route that survives a reload and Back navigation", async ({ openLab }) => {
  const page = await openLab("runs=100&part=luck");
  await page.getByRole("button", { name: /^Worst/ }).click();
  await expect(page.getByText(/looking at run #\d+ alone, one of 100 runs/)).toBeVisible();
  expect(page.url()).not.toMatch(/firstRun/);
  await page.reload();
  expect((await waitForResult(page)).settings.runs).toBe(1);
  await expect(page.getByRole("button", { name: "Back to all runs" })).toBeVisible();
  await clickButton(page, "Quantization");
  await waitForUrlPart(page, "lab=quantization");
  await page.goBack();
  await expect(page.getByText(/looking at run/)).toBeVisible();
  await page.goBack();
  await expect(getFigure(page, "distributionFigure")).toBeVisible();
  expect((await waitForResult(page)).settings.runs).toBe(100);
});

test("a framed page adds no history entries, and opens a dialog near its button", async ({ page, site, hostSite }) => {
  await page.goto(hostSite.addPage(`<iframe title="lab" width="900" height="6000" src="${site.labUrl}"></iframe>`));
  const frame = await getChildFrame(page);
  await waitForResult(frame);
  const historyLength = await page.evaluate(() => history.length);
  await clickButton(frame, "Quantization");
  await openTeacherTool(frame, "Answer key…");
  await expect(frame.getByRole("dialog").getByRole("heading")).toBeInViewport();
  expect(await page.evaluate(() => history.length)).toBe(historyLength);
});

test("each lab's settings and the pin persist across a reload, and a saved copy includes the settings", async ({
  openLab,
  openPage,
}) => {
  const page = await openLab("seed=20260223&dataSeed=20260218");
  await openTools(page);
  await clickButton(page, "Pin this result");
  await clickButton(page, "Inside");
  await clickButton(page, "Lower the learning rate to 0.04");
  await clickButton(page, "Quantization");
  await getField(page, "Bits").fill("8,3");
  await waitForUrlPart(page, "bits=8,3");
  await page.reload();
  expect((await waitForResult(page)).settings.bits).toEqual([8, 3]);
  await toggleDisclosure(page, "Share");
  const savedCopy = await clickAndDownload(page, "Save a copy");
  await clickButton(page, "Fine-tuning");
  await expect(getTable(page, "methods").locator('[data-change="was diverged"]').first()).toBeVisible();
  await expect(page.getByText(/pinned result \(Seed = 20260223/)).toBeVisible();
  await expect(page.getByText(/Changed:.*Learning rate = 0\.04/)).toBeVisible();

  const copyPage = await openPage(savedCopy.url);
  await waitForResult(copyPage);
  await clickButton(copyPage, "Fine-tuning");
  expect((await waitForResult(copyPage)).settings.adaptRate).toBe(0.04);
});

test("pasted rows persist across a lab switch, a reload and Back, and omit the lesson's attribution", async ({
  openLab,
  openPage,
}) => {
  const page = await openLab();
  await pasteTickets(page);
  const { tables } = await waitForResult(page);
  await expect(page.locator(".footer")).not.toContainText(/Fictional|CC BY/);
  await clickButton(page, "Quantization");
  await page.reload();
  await waitForResult(page);
  await page.goBack();
  await expect(getTable(page, "data")).toBeVisible();
  await page.reload();
  expect((await waitForResult(page)).tables.methods).toStrictEqual(tables.methods);
  const recipientPage = await openPage(page.url());
  await expect(recipientPage.getByText("rows that someone pasted")).toBeVisible();
});

test("without storage, pasted rows make the page cancel beforeunload", async ({ page, site, hostSite }) => {
  await page.goto(
    hostSite.addPage(
      `<iframe sandbox="allow-scripts" title="lab" width="900" height="700" src="${site.labUrl}"></iframe>`,
    ),
  );
  const frame = await getChildFrame(page);
  const isUnloadPrevented = () => frame.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  await waitForResult(frame);
  expect(await isUnloadPrevented()).toBe(false);
  await pasteTickets(frame);
  expect(await isUnloadPrevented()).toBe(true);
});

test("a saved copy's dataset stays available after a reload in another lab or with the lesson's records", async ({
  openLab,
  openPage,
}) => {
  const page = await openLab();
  await pasteTickets(page);
  const { tables } = await waitForResult(page);
  await toggleDisclosure(page, "Share");
  const copyPage = await openPage((await clickAndDownload(page, "Save a copy with my data")).url);
  await waitForResult(copyPage);
  await clickButton(copyPage, "Quantization");
  await copyPage.reload();
  await waitForResult(copyPage);
  await clickButton(copyPage, "Fine-tuning");
  expect((await waitForResult(copyPage)).tables.methods).toStrictEqual(tables.methods);
  await openTools(copyPage);
  await toggleDisclosure(copyPage, "Your own data");
  await clickButton(copyPage, "Use the lesson's records");
  await copyPage.reload();
  await clickButton(copyPage, "Go back to the pasted rows");
  await expect(getTable(copyPage, "data")).toBeVisible();
});

test("a truncated link shows no result until the user confirms", async ({ page, site }) => {
  await page.goto(`${site.labUrl}#v=2&lab=adaptation&seed=7&width=2`);
  await expect(page.getByText("was cut short")).toBeVisible();
  await page.reload();
  await expect(page.getByText("was cut short")).toBeVisible();
  await expect(page.locator("table, svg")).toHaveCount(0);
  await clickButton(page, "Open what is left of it");
  expect((await waitForResult(page)).settings).toMatchObject({ seed: 7, width: 12 });
});

test("settings in the query string are moved to the hash", async ({ page, site }) => {
  await page.goto(`${site.labUrl}?embed=1&lab=quantization&seed=7`);
  expect((await waitForResult(page)).settings.seed).toBe(7);
  await expect(page).toHaveURL(`${site.labUrl}?embed=1#v=2&lab=quantization&seed=7&end`);
});

test("every export lists the changed settings, and a copied table includes HTML", async ({ openLab }) => {
  const page = await openLab("adaptRate=0.05&part=inside&inspect=frozen");
  await toggleDisclosure(page, "Export: Confusion matrix");
  expect(await clickAndCopy(page, "Copy SVG")).toMatch(/Frozen layers · Target · run A.*Learning rate = 0\.05/s);
  await toggleDisclosure(page, "Export: Records and answers");
  for (const format of ["JSON", "Markdown", "CSV"])
    expect(await clickAndCopy(page, `Copy ${format}`), format).toMatch(/Learning rate = 0\.05/);
  const copiedHtml = await page.evaluate(async () => {
    const [item] = await navigator.clipboard.read();
    return (await item.getType("text/html")).text();
  });
  expect(copiedHtml).toMatch(/<table.*<th>Label<\/th>/s);
});

test("the element's properties stay defined during a job, and ignore an invalid value", async ({
  page,
  site,
  hostSite,
}) => {
  await page.goto(
    hostSite.addPage(`<script src="${site.origin}/weightlab.js"></script><weight-lab show="base"></weight-lab>`),
  );
  await waitForResult(page);
  const properties = await page.locator("weight-lab").evaluate((element) => {
    element.seed = 3;
    const { seed, width, result, status } = element;
    element.seed = "abc";
    return { seed, width, resultSeed: result.settings.seed, status, seedAfterInvalid: element.seed };
  });
  expect(properties).toEqual({ seed: 3, width: 12, resultSeed: 20260218, status: "running", seedAfterInvalid: 3 });
  expect((await waitForResult(page)).settings.seed).toBe(3);
  await expect(page.getByText("seed=abc")).toBeVisible();
});

test("the page shows a bilingual fallback only if its script is blocked", async ({ page, openLab, hostSite }) => {
  const headers = { "content-security-policy": "script-src 'none'" };
  await page.goto(hostSite.addPage(readFileSync("dist/weightlab.html", "utf8"), { headers }));
  await expect(page.locator("body")).toContainText(/could not start.*başlatılamadı/s, { useInnerText: true });
  await expect((await openLab()).getByText("could not start")).toHaveCount(0);
});
