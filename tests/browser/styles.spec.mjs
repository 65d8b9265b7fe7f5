import { readFileSync } from "node:fs";
import { expect, test } from "../support/fixtures.mjs";

// The bundler lowers neither light-dark() nor :has(), and does not add this prefix.
for (const path of ["dist/weightlab.html", "dist/weightlab.js"]) {
  test(`the bundled CSS supports Safari 16.4, Chrome 111 and Firefox 115: ${path}`, () => {
    expect(readFileSync(path, "utf8").match(/light-dark\(|:has\(|-webkit-text-size-adjust/g)).toEqual([
      "-webkit-text-size-adjust",
    ]);
  });
}

test("the dark theme applies on screen, and the light theme in print", async ({ openLab }) => {
  const page = await openLab("", { colorScheme: "dark" });
  const root = page.locator("weight-lab .root");
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(21, 24, 28)");
  await expect(root).toHaveCSS("color", "rgb(231, 233, 236)");
  await page.emulateMedia({ media: "print" });
  await expect(page.locator("body")).toHaveCSS("background-color", "rgba(0, 0, 0, 0)");
  await expect(root).toHaveCSS("color", "rgb(29, 34, 40)");
});
