import type { MessageModule } from "../../message-types.ts";

export const quantizationLesson = {
  lessons: {
    quantization: {
      title: "Quantization, step by step",
      introduction: "How a model fits in 4 bits a weight. Every number is computed from your seed.",
    },
  },
  steps: {
    fewerBits: {
      question: "What happens when weights get fewer bits?",
      text: "A model is a long list of numbers, its weights. *Quantization* (“nicemleme” in the source lesson) stores each in a few bits, so it must move to the nearest of a few allowed *levels*. This tiny model sorts support requests into five topics. Each *token* (“parça”), a piece of a word, has a row of five weights. The memory is counted for a far larger model.",
      task: "Drag the bits down to 3. A row is erased when its weights become equal.",
    },
    oneWeight: {
      question: "What happens to one weight?",
      text: "With b bits there are 2ᵇ levels, and the distance between two is the *scale* s, or step (“adım”). Divide the weight w by the scale and round: that integer, the *code* q, is all that is stored. Multiplying by the scale again restores ŵ, which is near w. The error e is lost for good. A grid that does not start at zero needs a shift too.",
      task: "Tap another dot, or move the token slider.",
    },
    oneRow: {
      question: "Can a small error erase what a token means?",
      text: "A token points to a topic because one of its five weights is a little larger than the others. The table rounds one token's row to fewer and fewer bits. No weight needs to become zero: once all five share a level, the row points nowhere. Quantization removes *differences*.",
      task: "Slide to the left, where tokens have the smallest differences.",
    },
    enoughBits: {
      question: "Where does accuracy give way?",
      text: "The same requests are answered at each number of bits. Memory falls in proportion; accuracy does not, and can even rise by luck. One answer is scored three ways: as one of five topics, one of three teams, and urgent or not. Each request in progress also needs memory, its *KV cache* (“ara durum”), which the source lesson shrinks with the weights.",
      task: "Draw a new seed. Down to how few bits does its accuracy hold?",
    },
    narrowMargins: {
      question: "Which answers break first?",
      text: "A decision's *margin* (“fark”) is the winning topic's lead over the best one that would change the answer. Rounding can overturn it only if the margin is under one step. A coarser task has fewer rivals, so its margins are at least as wide. That shows which task is at risk before any accuracy is measured.",
      task: "Add 6 to the end of the list of bits.",
    },
    footprint: {
      question: "What do fewer bits buy?",
      text: "Memory. N weights of b bits each take N · b bits, and 8 billion bits are one GB. In the figure the memory M is an area: halve its height, and it halves. What the weights leave of the budget holds the KV caches, so smaller weights also serve more people at once.",
      task: "Type 8B as the model size. How many bits still fit the budget?",
    },
    fittedRange: {
      question: "Are the bits well spent?",
      text: "Four bits allow 16 levels, but look at how many distinct values the weights really take. The source lesson spreads its levels evenly from 0 to 2, while its weights all lie between 0.5 and 0.95. A level with no weight near it is wasted. So real formats do not fix the range in advance: they compute the scale from the weights.",
      task: "Fit the grid to the weights, and watch the row for 4 bits.",
    },
    blockScales: {
      question: "Why do 4 bits need blocks?",
      text: "So far every weight was positive; these are trained ones, with both signs. Their codes run from −7 to 7, and the largest weight sets the scale. With a *per-tensor scale*, the whole matrix shares it. But large models have *outliers*: one stretches the scale until ordinary weights round to zero, and 4 bits have no levels to spare. With a scale for each *block* of 32 weights, an outlier spoils only its own block.",
      task: "Raise the outlier to 15 times the largest weight.",
    },
    normalFloat: {
      question: "Must the levels be evenly spaced?",
      text: "No. Divide each block of 64 by its largest magnitude, and most weights gather near zero. *NF4*, the format of QLoRA, takes its 16 levels from the normal distribution: dense in the middle and sparse at the ends. The 4-bit code then picks a level from that table. This small network's weights are only roughly bell-shaped; a large model's are usually closer.",
      task: "Switch to int4, whose 15 levels, −7 to 7, are evenly spaced.",
    },
    blockCost: {
      question: "Then why not make the blocks tiny?",
      text: "Each block stores its own scale, here in 16 bits, and its B weights share that cost. A smaller block follows its weights more closely and confines an outlier better, but adds more bits to every weight. Common formats settle on 32 or 64. That is why a “4-bit” model takes about 4.5 bits a weight.",
      task: "Shrink the blocks to 4 weights. What does each weight cost now?",
    },
  },
} satisfies MessageModule;
