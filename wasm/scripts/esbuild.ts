// esbuild options shared by the package and the page.
import { type BuildOptions, build } from "esbuild";

export const commonOptions = {
  bundle: true,
  // Safari 16.4 is the first with WebAssembly SIMD; the others are its contemporaries.
  target: ["safari16.4", "chrome111", "firefox115"],
  charset: "utf8",
  logLevel: "warning",
  // Emscripten's glue code reads this to locate a file that is never fetched. An invalid URL would throw at
  // start-up, and a stack trace makes V8 parse the bundle again.
  define: { "import.meta.url": '"file:///"' },
} satisfies BuildOptions;

/** Returns a minified classic script, or a minified style sheet for a CSS entry point. */
export async function bundleToText(options: BuildOptions): Promise<string> {
  const { outputFiles } = await build({ ...commonOptions, format: "iife", minify: true, ...options, write: false });
  return outputFiles[0]?.text ?? "";
}
