export { adaptation } from "./adaptation.ts";
export { compression } from "./compression.ts";
export { quantization } from "./quantization.ts";
export { quantizationArithmetic } from "./quantization-arithmetic.ts";
export { sizing } from "./sizing.ts";
export { weights } from "./weights.ts";
export { weightsPage } from "./weights-page.ts";
