import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { buildSync } from "esbuild";

const temporaryDirectory = mkdtempSync(join(tmpdir(), "weightlab-install-"));
after(() => rmSync(temporaryDirectory, { recursive: true, force: true }));

// The variables that npm and the test runner set would point the inner npm at this checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|command|config_local_prefix)|NODE_TEST)/.test(name),
  ),
);
const runProgram = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
const runCommand = (project, ...args) => runProgram(project, join(project, "node_modules/.bin/weightlab"), ...args);

// npm 12 has the strictest defaults for git dependencies and install scripts.
runProgram(".", "npm", "install", "--prefix", join(temporaryDirectory, "npm"), "npm@12");
const runNpm12 = (cwd, ...args) => runProgram(cwd, join(temporaryDirectory, "npm/node_modules/.bin/npm"), ...args);

const usageScript = `import { quantize, run } from "weightlab";
const { tables } = await run("adaptation", { runs: 4 }, { workers: 2 });
console.log(tables.base[0]?.field, (await quantize("q4_0", Float32Array.of(1)))[0]);`;

function createProject(name) {
  const project = join(temporaryDirectory, name);
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  writeFileSync(join(project, "use.js"), usageScript);
  return project;
}

function assertPackageWorks(project) {
  assert.equal(runProgram(project, process.execPath, "use.js"), "0.25 1\n");
  assert.match(runCommand(project, "quantization"), /0\.8667/);
}

test("the tarball installs without scripts, and can be imported, type-checked and bundled", () => {
  const filename = runProgram(".", "npm", "pack", "--silent", "--pack-destination", temporaryDirectory).trim();
  const project = createProject("from-tarball");
  // With this flag, a dependency that declares an install script fails the installation.
  runNpm12(project, "install", "--strict-allow-scripts", join(temporaryDirectory, filename));
  assertPackageWorks(project);
  assert.match(runCommand(project, "exercises", "adaptation", "--format", "scorm"), /^PK.*imsmanifest\.xml/s);

  writeFileSync(join(project, "use.ts"), `${usageScript}\n// @ts-expect-error\nrun("adaptation", { bits: [4] });`);
  const compilerFlags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"];
  runProgram(project, resolve("node_modules/.bin/tsc"), ...compilerFlags, "use.ts");
  const { outputFiles } = buildSync({
    absWorkingDir: project,
    entryPoints: ["use.js"],
    bundle: true,
    format: "esm",
    write: false,
  });
  assert.doesNotMatch(outputFiles[0].text, /node:worker_threads/);
});

test("a git dependency builds itself during npm ci", () => {
  const repository = join(temporaryDirectory, "repository");
  const files = runProgram(".", "git", "ls-files", "--cached", "--others", "--exclude-standard").trim().split("\n");
  for (const file of files.filter(existsSync)) cpSync(file, join(repository, file));
  runProgram(repository, "git", "init", "--quiet");
  runProgram(repository, "git", "add", "--all");
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
  runProgram(repository, "git", ...identity, "commit", "--quiet", "--message", "Snapshot");

  const project = createProject("from-git");
  runNpm12(project, "config", "set", "allow-git=root", "--location=project");
  runNpm12(project, "install", "--package-lock-only", `git+file://${repository}`);
  runNpm12(project, "ci");
  assertPackageWorks(project);
});
