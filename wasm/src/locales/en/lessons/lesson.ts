/** What every guided lesson shares: its navigation, slides and handout. */
export const lesson = {
  lesson: {
    newSeed: "Draw a new seed",
    steps: "Steps",
    slides: "Slides",
    print: "Print a handout",
    tools: "Tools",
    position: (step: number, stepCount: number) => `Step ${step} of ${stepCount}`,
    previous: "Previous step",
    next: "Next step",
    try: "Try it:",
    tried: "✓ Tried:",
    more: "Explore",
    openExercises: "Test yourself",
    openSizing: "Size a real model",
    openWeights: "Open real weights",
    stepRange: (stepCount: number): string =>
      stepCount > 0 ? `This lesson has steps 1 to ${stepCount}.` : "This lab has no lesson with steps.",
    embedStep: "What to embed",
    embedBlocks: "Figures and tables that I choose",
  },
};
