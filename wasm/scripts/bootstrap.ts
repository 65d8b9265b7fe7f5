// Entry point of every npm script. It imports no package, because it installs them.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import manifest from "../../package.json" with { type: "json" };

process.chdir(join(import.meta.dirname, "../.."));

function isInstalled([name, version]: [string, string]): boolean {
  const path = `node_modules/${name}/package.json`;
  return existsSync(path) && JSON.parse(readFileSync(path, "utf8")).version === version;
}

if (!Object.entries(manifest.devDependencies).every(isInstalled)) {
  // A parent npm process passes its flags down through the environment; these override them.
  execSync("npm ci --ignore-scripts --include=dev --global=false --dry-run=false --prefix .", { stdio: [0, 2, 2] });
}

await import("./tasks.ts");
