import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { locateProgram } from "../../wasm/scripts/programs.ts";
import { waitForResult } from "../support/chromium.mjs";
import { expect, test } from "../support/fixtures.mjs";
import { getColumnCells } from "../support/page-actions.mjs";
import { startSite } from "../support/site.mjs";

// The MkDocs theme requests web fonts. The test aborts those requests.
test.use({ allowsExternalRequests: true });

test("a MkDocs site that is configured as documented renders the element", async ({ page }, testInfo) => {
  const projectDirectory = testInfo.outputPath("project");
  const docsDirectory = join(projectDirectory, "docs");
  mkdirSync(docsDirectory, { recursive: true });
  for (const file of ["weightlab.js", "weightlab.html"]) copyFileSync(`dist/${file}`, join(docsDirectory, file));
  writeFileSync(
    join(projectDirectory, "mkdocs.yml"),
    "site_name: Ders\nextra_javascript: [weightlab.js]\ntheme: { name: mkdocs, highlightjs: false }\n",
  );
  writeFileSync(
    join(docsDirectory, "nicemleme.md"),
    '# Nicemleme\n\n<weight-lab lab="quantization" lang="tr" bits="8,4" show="levels"></weight-lab>\n\nSon.\n',
  );
  execFileSync(locateProgram("mkdocs"), ["build", "--quiet"], { cwd: projectDirectory });

  using site = await startSite(join(projectDirectory, "site"));
  await page.route(
    (url) => url.origin !== site.origin && url.protocol !== "blob:",
    (route) => route.abort(),
  );
  await page.goto(`${site.origin}/nicemleme/`);
  await waitForResult(page);
  await expect(getColumnCells(page, "levels", 4)).toHaveText(["0,8750", "0,8000"]);
});
