/** Returns a sheet with one question of each kind, whose texts contain HTML, XML and Cloze metacharacters. */
export const createCustomSheet = () => ({
  weightlabSheet: 1,
  title: "Week 3/4 <b>&</b> ]]>",
  questions: [
    {
      id: "cell",
      title: "=1+1",
      prompt: "What is it? </script><img src=x onerror=alert(1)> {1:NUMERICAL:=5} {unknown}",
      explanation: "It is {cell}.",
      lab: "adaptation",
      settings: { ranks: [2], runs: 1 },
      show: ["methods"],
      values: { cell: { table: "methods", row: { method: "lora", rank: 2 }, column: "field" } },
      answer: { kind: "number", value: "cell", tolerance: 0.005 },
    },
    {
      id: "choice",
      prompt: { en: "Which is better at {bits} bits?", tr: "{bits} basamakta hangisi daha iyi?" },
      lab: "quantization",
      draw: { bits: [3, 4] },
      show: ["levels"],
      values: {
        topic: { table: "levels", row: { bits: "{bits}" }, column: "topic" },
        urgency: { table: "levels", row: { bits: "{bits}" }, column: "urgency" },
      },
      answer: {
        kind: "choice",
        pick: "highest",
        options: [
          { text: "=topic ~ #1 } <i> \\", value: "topic", hint: "No: {topic} ~ }" },
          { text: "%50% urgency", value: "urgency" },
        ],
      },
    },
    {
      id: "goal",
      prompt: "Fewest bits for 0.7?",
      lab: "quantization",
      show: ["bitsFigure"],
      values: { topic: { table: "grid", column: "topic" } },
      answer: {
        kind: "goal",
        setting: "gridBits",
        among: [2, 3, 4, 8],
        conditions: [{ value: "topic", atLeast: 0.7 }],
      },
    },
  ],
});
