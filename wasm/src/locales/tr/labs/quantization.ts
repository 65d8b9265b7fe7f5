import type { quantization as english } from "../../en/labs/quantization.ts";
import type { FindingArguments } from "../../message-types.ts";
import { formatMeanPrefix } from "../findings.ts";

const formatStateBits = (args: FindingArguments) => `KV önbelleği ${args.bits}le tutulursa`;

export const quantization: typeof english = {
  labs: { quantization: "Nicemleme" },
  settings: {
    bits: ["Bit sayıları", "Ağırlık başına her bit sayısı için bir satır"],
    requests: ["Talep sayısı", "Kaç destek talebinin puanlanacağı"],
    suffixShare: ["Şaşırtıcı pay", "Konu dışı bir sözle biten talepler"],
    rangeLow: ["Izgaranın alt ucu", "Bir ağırlığın alabileceği en küçük değer"],
    rangeHigh: ["Izgaranın üst ucu", "Bir ağırlığın alabileceği en büyük değer"],
    marginBits: ["Farklar için bit sayıları", "Farkların hangi adımlarla karşılaştırılacağı"],
    collapseBits: ["Silinen satırlar için bit sayıları", "Ayrı değerlerin sayıldığı düzeyler"],
    token: ["Token", "Ağırlık satırı gösterilen token"],
    tokenBits: ["Token için bit sayıları", "Satırın gösterildiği düzeyler"],
    parameters: ["Model büyüklüğü", "Parametre sayısı; örneğin 7B ya da 7 milyar"],
    statePerRequest: [
      "İstek başına KV önbelleği",
      "Her istek için tutulan değer sayısı (derste: ara durum); örneğin 150M",
    ],
    stateBits: [
      "KV önbelleğinin bit sayısı",
      "Bir isteğin tuttuğu her sayı için; 0, dersteki gibi ağırlıklarla aynı demektir",
    ],
    gridBits: ["Ağırlık başına bit", "Ağırlıkların üstüne çizilen ızgara"],
  },
  tables: {
    levels: "Her bit düzeyinde bellek ve doğruluk",
    margins: "Farklar ve adım",
    collapse: "Ayrı değerler ve silinen satırlar",
    token: "Bir token'ın ağırlıkları",
    memory: "Gigabayt olarak bellek",
    grid: "Izgara",
    weights: "Ağırlık tablosu",
    histogram: "Farka göre talepler",
  },
  columns: {
    asInLesson: "Dersin hesabıyla",
    binWidth: "Dilim genişliği",
    budgetGigabytes: "Bütçe (GB)",
    distinct: "Ayrı değer",
    erased: "Silindi",
    fitHigh: "Ağırlıkların üst ucu",
    fitLow: "Ağırlıkların alt ucu",
    fragile: "Adımın altında",
    fragileCounts: "Adımın altındaki sayılar",
    realistic: "Eşzamanlı istek",
    rounded: "",
    stateBits: "KV önbelleğinin bit sayısı",
    step: "Adım",
    task: "Görev",
    team: "Ekip",
    tied: "Eşitlik",
    token: "Token",
    topic: "Konu",
    urgency: "Aciliyet",
    weightBits: "Ağırlıklar (bit)",
    weightGigabytes: "Ağırlıklar (GB)",
  },
  columnOverrides: {
    "margins.mean": "Ortalama fark",
    "collapse.erased": "Silinen satır",
    "memory.concurrent": "Ana tablodaki",
    "histogram.low": "İlk dilimin başı",
    "grid.erased": "Silinen satır",
    "grid.values": "Izgara değeri",
    "grid.topic": "Konu doğruluğu",
  },
  terms: {
    eightBitsFree: "16 bitten 8'e inmek konu doğruluğunu pek değiştirmez",
    cliffBelowFour: "4 bitten 3'e inmek, 8'den 4'e inmekten daha çok konu doğruluğu kaybettirir",
    fineFirstAtFour: "4 bitte ince ayrım (konu), kaba ayrımdan (aciliyet) daha çok kaybeder",
    fineFirstAtThree: "3 bitte ince ayrım (konu), kaba ayrımdan (aciliyet) daha çok kaybeder",
    twoBitsCollapse: "2 bitte konu doğruluğu rastgele tahmin düzeyine iner",
    steeperBelowThree: "3 bitten 2'ye inmek, 4'ten 3'e inmekten de çok kaybettirir",
  },
  findings: {
    fewestBits: (args) =>
      `${args.rival} yerine ${args.series} kullanınca ${formatMeanPrefix(args)}konu doğruluğundaki kayıp ${args.bound} değerini aşmıyor.`,
    everyBitCounts: (args) =>
      `Daha ilk adımda, ${args.rival} yerine ${args.series} kullanınca, ${formatMeanPrefix(args)}konu doğruluğu ${args.reference} iken ${args.value} oluyor.`,
    noBetterThanGuess: (args) =>
      `${args.series}te bile ${formatMeanPrefix(args)}konu doğruluğu ${args.value}; hep en sık konuyu söylemek ise ${args.reference} veriyor. Yuvarlamanın kaybettireceği pek bir şey yok.`,
    moreRequests: (args) =>
      `${args.finding.bits ? `KV önbelleği ${args.bits}le tutulursa` : "Dersin varsaydığı gibi KV önbelleği de ağırlıklarla birlikte küçülürse"} eşzamanlı istek ${args.formatNumber(args.finding.reference)} iken ${args.formatNumber(args.finding.value)} oluyor.`,
    coarsestLevel: (args) => `${args.series}te ${formatMeanPrefix(args)}konu doğruluğu ${args.value}.`,
    valuesUsed: (args) =>
      `${args.bits}te ızgarada ${args.outOf} değer var; ağırlıklar bunların ${args.count} tanesine düşüyor. Konu doğruluğu ${args.value}.`,
    erasedRows: (args) => `${args.bits}te ${args.outOf} satırın ${args.count} tanesi siliniyor.`,
    atRisk: (args) =>
      `${args.bits}te kırılgan kararların payı konuda ${args.formatPercent(args.finding.value)}, aciliyette ${args.formatPercent(args.finding.reference)}.`,
    finestThatFits: (args) =>
      `${args.formatNumber(args.finding.value)} GB bellekte bir isteğe de yer bırakan en yüksek düzey ${args.series}: ${formatStateBits(args)} aynı anda ${args.count} istek. Ders, önbelleği ağırlıklarla aynı bit sayısında tuttuğu için ${args.formatNumber(args.finding.reference)} sayardı.`,
    nothingFits: (args) =>
      `${args.formatNumber(args.finding.value)} GB bellekte, ${formatStateBits(args)} listedeki hiçbir düzey bir isteğe yer bırakmıyor.`,
  },
  sections: {
    bits: [
      "Bit sayısı azalınca ne olur?",
      "Küçük bir model destek taleplerini konulara ayırıyor. Sürgüyü oynatın: her ağırlık en yakın çizgiye yuvarlanır. Bellek, çok daha büyük bir model için hesaplanır.",
    ],
    levels: ["Kaç bit yeter?", "Aynı talepler, her bit düzeyinde. Tablo ilk koşumu gösterir."],
    lessonMargins: [
      "Doğruluk neden düşüyor?",
      "Yuvarlama bir kararı ancak fark adımdan küçükse bozabilir. Ağırlıklar küçülmez, birbirine eşitlenir.",
    ],
    grid: [
      "Izgaranın aralığı önemli mi?",
      "Aynı sayıda değer geniş bir aralığa da, yalnız ağırlıkların bulunduğu yere de yayılabilir.",
    ],
    margins: [
      "Neden önce ince ayrımlar kayboluyor?",
      "Kaba görevde rakip azdır; bu yüzden fark en az ince görevdeki kadar geniştir.",
    ],
    erased: [
      "Yuvarlama neyi siliyor?",
      "Her token'ın, konu başına bir tane olmak üzere beş ağırlığı vardır. Beşi de aynı değere yuvarlanınca satır hiçbir konuyu göstermez.",
    ],
    memory: [
      "Sizin modeliniz sığar mı?",
      "Ağırlıklar bütçeden bir kez düşülür, kalan yer isteklere gider. Gerçek sunucular, ağırlıklar nasıl saklanırsa saklansın, KV önbelleğini çoğunlukla 16 bitle tutar.",
    ],
  },
  glossary: {
    bit: [
      "bit",
      "İkili sayının bir hanesi (derste: basamak). Her bit, ağırlığın alabileceği değer sayısını ikiye katlar: 4 bit 16 değer demektir.",
    ],
    task: [
      "konu, ekip, aciliyet",
      "Aynı yanıttan türetilen üç görev: beş konudan biri, ilgilenen ekip ve acil olup olmadığı.",
    ],
    margin: ["fark", "Bir talepte en iyi konunun, yanıtı değiştirecek en yakın rakipten ne kadar önde olduğu."],
  },
  figures: {
    levelsFigure: "Bit sayısına göre doğruluk ve bellek",
    gridFigure: "Ağırlıklar ve ızgara",
    marginsFigure: "Farklarına göre talepler",
    weightsFigure: "Yuvarlamadan sonra her token'ın satırı",
    bitsFigure: "Yuvarlamanın etkisi",
  },
  sweep: { questions: { range: "Izgaranın aralığı neyi değiştirir?" } },
  claims: {
    tests: {
      eightBitsFree: "Test: 16 bite göre konu doğruluğu kaybı",
      cliffBelowFour: "Test: 4→3 bitteki konu doğruluğu kaybı ile 8→4 bitteki kaybın farkı",
      fineFirstAtFour: "Test: 16 bite göre konudaki kayıp eksi aciliyetteki kayıp",
      fineFirstAtThree: "Test: 16 bite göre konudaki kayıp eksi aciliyetteki kayıp",
      steeperBelowThree: "Test: 3→2 bitteki konu doğruluğu kaybı ile 4→3 bitteki kaybın farkı",
      twoBitsCollapse: "Test: konu doğruluğunun rastgele tahminden farkı",
    },
  },
  quantization: {
    tasks: { topic: "Konu (5 sınıf)", team: "Ekip (3)", urgency: "Aciliyet (2)" },
    accuracy: "Doğruluk",
    meanAccuracy: "Ortalama doğruluk",
    lessonRequests: "Dersin hesabıyla eşzamanlı istek",
    weightMemory: "Ağırlık belleği",
    rowLegend: "Bir token'ın beş ağırlığı",
    exactLegend: "Asıl ağırlıklar",
    roundedLegend: "Yuvarlandıktan sonra",
    erasedLegend: "Silinen satır",
    margin: "Fark",
    fitRange: "Izgarayı ağırlıklara oturt",
    resetRange: "Dersin aralığına dön",
    stepLegend: (bits) => `${bits} için adım`,
    atRiskShare: (task, share) => `${task}: adımın altında kalan ${share}`,
  },
};
