import { chromium } from "@playwright/test";
import { locateProgram } from "../../wasm/scripts/programs.ts";

export const launchChromium = (args = []) => chromium.launch({ executablePath: locateProgram("chromium"), args });

/** Waits until the element at `selector` has computed and rendered its current settings, and returns its `result`. */
export async function waitForResult(pageOrFrame, selector = "weight-lab") {
  const getRenderedResult = (elementSelector) => {
    const element = document.querySelector(elementSelector);
    return element?.status === "done" && !element.shadowRoot.querySelector(".render-pending") && element.result;
  };
  // The default polling uses requestAnimationFrame, which never fires in a hidden frame.
  return (await pageOrFrame.waitForFunction(getRenderedResult, selector, { polling: 20 })).jsonValue();
}
