/** Arguments that run() rejects: [lab, settings, expected message]. */
export const invalidCalls = [
  ["adaptation", { ranks: [0] }, /ranks must be .* from 1 to 512.*; got \[0\]/],
  ["adaptation", { ranks: [2.5] }, /ranks must be .*whole numbers/],
  ["adaptation", { ranks: [] }, /ranks must be a list .*at least one/],
  ["adaptation", { seed: -1 }, /seed must be a whole number from 0 to 999999999999/],
  ["adaptation", { seed: Number.NaN }, /seed must be .*got NaN/],
  ["adaptation", { seed: "abc" }, /seed must be .*got "abc"/],
  ["adaptation", { seed: null }, /seed must be/],
  ["adaptation", { width: 1e9 }, /width must be .* to 2048/],
  ["adaptation", { sede: 1 }, /no setting "sede".* seed,/],
  ["adaptation", { width: 2048, ranks: Array(64).fill(512) }, /MB of memory.*width/],
  ["quantization", { token: "nope" }, /token must be one of .*endek/],
  ["quantization", { rangeLow: 3 }, /rangeLow must be below rangeHigh/],
  ["compression", { quantizers: ["q5"] }, /quantizers must be .*q4_0/],
  ["nope", {}, /no lab "nope".*adaptation/],
];
