export { adaptationLesson } from "./adaptation.ts";
export { lesson } from "./lesson.ts";
export { quantizationLesson } from "./quantization.ts";
