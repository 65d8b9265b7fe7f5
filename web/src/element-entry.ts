import { defineElement } from "./element/element.ts";

const scriptUrl = (document.currentScript as HTMLScriptElement | null)?.src;
defineElement(scriptUrl?.startsWith("http") ? new URL("weightlab.html", scriptUrl).href : undefined);
