import type { quantizationArithmetic as english } from "../../en/labs/quantization-arithmetic.ts";
import type { FindingArguments } from "../../message-types.ts";

const formatGigabytes = (args: FindingArguments, gigabytes = 0) => args.formatBytes(gigabytes * 1e9);
const formatSmall = (args: FindingArguments, value = 0) => args.formatNumber(Number(value.toPrecision(3)));
const formatFootprint = (args: FindingArguments) =>
  `Ağırlıklar ${args.bits} ile ${formatGigabytes(args, args.finding.value)}${args.finding.bits === 16 ? "" : `, 16 bit ile ${formatGigabytes(args, args.finding.reference)}`} tutuyor.`;

export const quantizationArithmetic: typeof english = {
  settings: {
    blockSize: ["Blok boyu", "Aynı ölçeği kaç ağırlığın paylaştığı"],
    levelFormat: ["Düzeyler", "Düzeyleri çizilen 4 bitlik biçim: nf4 ya da eşit aralıklı int4"],
  },
  tables: {
    footprint: "Ağırlıkların tuttuğu bellek",
    rounding: "Bir ağırlığın yuvarlanması",
    blockScales: "Tek ölçek ve blok başına ölçek",
    blockSizes: "Blok boyuna göre maliyet ve hata",
    scaledHistogram: "Ölçeklenmiş ağırlıkların dağılımı",
    formatLevels: "4 bitlik iki biçimin düzeyleri ve hatası",
  },
  columns: {
    budgetPerWeight: "Ağırlık başına bütçe (bit)",
    code: "Kod",
    codeBits: "Kod başına bit",
    error: "Hata",
    maxCode: "En büyük kod",
    outlierIndex: "Aykırı değerin sırası",
    quotient: "Adım cinsinden",
    scaleBits: "Ölçek başına bit",
    unquantizedGigabytes: "16 bit ile (GB)",
    weight: "Ağırlık",
  },
  columnOverrides: { "rounding.label": "Konu" },
  findings: {
    weightsFit: (args) =>
      `${formatFootprint(args)} Bütçeye (${formatGigabytes(args, args.finding.bound)}) sığıyorlar; ağırlık başına ${args.count} bite kadar yer var.`,
    weightsExceedBudget: (args) =>
      `${formatFootprint(args)} Bütçeye (${formatGigabytes(args, args.finding.bound)}) sığmıyorlar; ${args.finding.count ? `sığmaları için ağırlık başına en çok ${args.count} bit kullanılabilir` : "ağırlık başına tek bit bile fazla gelir"}.`,
    weightRounded: (args) =>
      `“${args.names[0]}” token'ının ağırlığı ${args.count} koduyla saklanıyor ve ${formatSmall(args, args.finding.value)} sapmayla geri geliyor. Izgaranın içindeki hiçbir ağırlık ölçeğin yarısından (${formatSmall(args, args.finding.high)}) fazla sapmaz.`,
    weightClipped: (args) =>
      `“${args.names[0]}” token'ının ağırlığı (${args.reference}) ızgaranın dışında kalıyor. Yakın uçtaki ${args.count} kodunu alıyor ve ${args.value} sapmayla geri geliyor.`,
    rowErased: (args) =>
      `“${args.names[0]}” satırındaki en büyük fark ${args.value}. Adım ${args.reference} olunca (${args.bits}) beş ağırlık da aynı düzeye yuvarlanıyor: satır siliniyor.`,
    rowSurvives: (args) =>
      `“${args.names[0]}” satırındaki en büyük fark ${args.value}. Adım ${args.reference} olunca (${args.bits}) bile ağırlıkların hepsi aynı düzeye yuvarlanmıyor.`,
    marginsUnderStep: (args) =>
      `${args.bits} ile adım ${args.high}. Farkı bu adımdan küçük olan kararların oranı konuda ${args.formatPercent(args.finding.value)}, aciliyette ${args.formatPercent(args.finding.reference)}.`,
    rangeChanged: (args) =>
      `Yine ${args.bits} kullanılıyor, ama bu aralıkta adım ${args.value} ve ${args.count} satır siliniyor. Aralık 0–2 iken adım ${args.reference}, silinen satır sayısı ${args.outOf}.`,
    scalesCompared: (args) =>
      `Sıfırlanan ağırlıkların oranı tek ölçekle ${args.formatPercent(args.finding.high)} (8 bitte ${args.formatPercent(args.finding.reference)} olurdu), blok başına ölçekle ${args.formatPercent(args.finding.low)}.`,
    outlierConfined: (args) =>
      `Aykırı değer, tensörün ölçeğini ${args.formatNumber(args.finding.value)} katına çıkarıyor. Bloklarda ise yalnız kendi bloğunu etkiliyor: ${args.outOf} bloğun ${args.count} tanesi hiç değişmiyor.`,
    blockCost: (args) =>
      `Blok boyu ${args.count} olunca ölçekler belleği ${args.share} artırıyor. Hata ${args.formatPercent(args.finding.value)}; tek ölçekle ${args.formatPercent(args.finding.reference)} olurdu.`,
    centralLevels: (args) =>
      `Bu ağırlıkların ${args.share} kadarı ±${args.bound} arasında; ${args.names[0]} biçiminin ${args.outOf} düzeyinden ${args.count} tanesi de orada. Hata ${args.names[0]} ile ${args.formatPercent(args.finding.value)}, ${args.names[1]} ile ${args.formatPercent(args.finding.reference)}.`,
  },
  figures: {
    footprintFigure: "Bellek: ağırlık sayısı çarpı bit sayısı",
    roundingFigure: "Izgarada tek bir ağırlık",
    scalesFigure: "Eğitilmiş ağırlıklar 4 bite inince",
    formatLevelsFigure: "Ağırlıkların histogramı ve düzeyler",
    blockSizesFigure: "Her blok boyunun maliyeti",
  },
  quantizationFigures: {
    budget: "Bütçe",
    weightColumns: (count) => `N = ${count} ağırlık`,
    pickHint: "Seçmek istediğiniz ağırlığın noktasına dokunun",
    cellMeaning: "Her sütun bir ağırlığı, her kare bir biti temsil eder",
    dotMeaning: "Her nokta bir token'ın en büyük ağırlığı, her çizgi bir düzeydir",
    zeroedShare: (share) => `sıfırlanan: ${share}`,
    originalLegend: "Ağırlık",
    restoredLegend: "Nicemlenmiş",
    levelLegend: "Düzey",
    formatError: (format) => `${format} ile hata`,
    levelCount: (format, count) => `${format} biçiminin ${count} düzeyi`,
    scaledWeight: "Ağırlık ÷ bloğundaki en büyük mutlak değer",
    block: "Blok",
    wholeTensor: "tümü",
    trainedWeights: "İnce ayardaki gömme matrisinin ön eğitimli satırları",
    shownWeights: (count, total) => `${total} ağırlığın ilk ${count} tanesi`,
    tensorSubscript: "tensör",
    blockName: (index) => `${index}. blok`,
    nextLevel: (level) => `sonraki düzey: ${level}`,
  },
};
