import { expect, test } from "../support/fixtures.mjs";
import { clickAndDownload, openTeacherTool } from "../support/page-actions.mjs";

async function openRosterField(openLab) {
  const page = await openLab("lab=quantization&bits=4");
  await openTeacherTool(page, "Answer key…");
  return { page, fileInput: page.locator("dialog input[type=file]"), cells: page.locator(".roster-preview td") };
}

test("the preview shows the detected columns, and the export follows the teacher's choice", async ({ openLab }) => {
  const { page, fileInput, cells } = await openRosterField(openLab);
  await fileInput.setInputFiles("tests/data/rosters/canvas-gradebook.csv");
  await expect(cells).toContainText(["20231101042", "Student, A"]);
  await expect(page.getByText("Points Possible 10.00")).toBeVisible();
  await page.getByLabel("Id column").selectOption("4: SIS Login ID");
  await page.getByLabel("Second name column").selectOption("5: Section");
  expect(String((await clickAndDownload(page, "Make the answer key")).bytes)).toContain('s.a,"Student, A Section 1"');

  await page.getByLabel("Class list").fill("Eski;Yeni;Ad\n1001;2001;Bir");
  await expect(page.getByText("Candidates: 1: Eski; 2: Yeni.")).toBeVisible();
  await expect(cells).toHaveCount(0);
  await page.getByLabel("Id column").selectOption("2: Yeni");
  await page.getByLabel("Class list").fill("Eski;Yeni;Ad\n1001;2001;Bir\n1002;2002;İki");
  await expect(cells).toHaveText(["2001", "Bir", "2002", "İki"]);
});

test("a refused roster file names its cause and keeps the previous roster", async ({ openLab }) => {
  const { page, fileInput, cells } = await openRosterField(openLab);
  await page.getByLabel("Class list").fill("1001 Bir");
  for (const [buffer, expected] of [
    [Buffer.alloc(5_000_001, 0xfe), "larger than the limit of 5 MB"],
    [Buffer.from("PK\x03\x04"), "This is a workbook"],
    [Buffer.from([0x31, 0xfe]), "not UTF-8 text"],
  ]) {
    await fileInput.setInputFiles({ name: "class.csv", mimeType: "text/csv", buffer });
    await expect(page.getByText(expected)).toBeVisible();
    await expect(cells).toHaveText(["1001", "Bir"]);
  }
});
