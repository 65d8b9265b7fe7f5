export const lesson = {
  lesson: {
    newSeed: "Yeni bir tohum seç",
    steps: "Adımlar",
    slides: "Sunum",
    print: "Ders notunu yazdır",
    tools: "Araçlar",
    position: (step: number, stepCount: number) => `Adım ${step} / ${stepCount}`,
    previous: "Önceki adım",
    next: "Sonraki adım",
    try: "Deneyin:",
    tried: "✓ Tamam:",
    more: "İnceleyin",
    openExercises: "Kendinizi sınayın",
    openSizing: "Gerçek bir modeli hesaplayın",
    openWeights: "Gerçek ağırlıkları inceleyin",
    stepRange: (stepCount: number): string =>
      stepCount > 0 ? `Bu derste ${stepCount} adım var; ilki 1 numaralıdır.` : "Bu laboratuvarda adımlı bir ders yok.",
    embedStep: "Ne gömülsün?",
    embedBlocks: "Seçtiğim şekiller ve tablolar",
  },
};
