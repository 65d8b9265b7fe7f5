import { findExecutable, runProgram, TaskError } from "./subprocess.ts";

/** System programs that the tests need: their executable names and their Debian package. */
const programs = {
  chromium: {
    names: [
      // It starts a page in a fraction of the time that the full browser takes.
      "chromium-headless-shell",
      "chromium",
      "chromium-browser",
      "google-chrome",
      "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    ],
    debianPackage: "chromium-headless-shell",
  },
  firefox: { names: ["firefox-esr", "firefox"], debianPackage: "firefox-esr" },
  webkit: { names: ["WebKitWebDriver"], debianPackage: "webkit2gtk-driver" },
  xvfb: { names: ["Xvfb"], debianPackage: "xvfb" },
  mkdocs: { names: ["mkdocs"], debianPackage: "mkdocs" },
};

type Program = keyof typeof programs;

const getOverrideVariable = (program: Program) => `WEIGHTLAB_${program.toUpperCase()}`;

export function locateProgram(program: Program): string | undefined {
  return (
    process.env[getOverrideVariable(program)] ??
    programs[program].names.map(findExecutable).find((path) => path !== null)
  );
}

/** Installs a missing `program` with apt-get when run as root, and otherwise throws with instructions. */
export function ensureProgram(program: Program): void {
  if (locateProgram(program)) return;
  const { debianPackage } = programs[program];
  if (findExecutable("apt-get") && process.getuid?.() === 0) {
    process.env.DEBIAN_FRONTEND = "noninteractive";
    runProgram("apt-get", ["update", "-qq"]);
    runProgram("apt-get", ["install", "-y", "-qq", debianPackage]);
  }
  if (locateProgram(program)) return;
  throw new TaskError(
    `${program} was not found. Install it (sudo apt-get install ${debianPackage}), or set ${getOverrideVariable(program)} to its path.`,
  );
}
