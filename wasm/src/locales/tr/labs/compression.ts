import type { compression as english } from "../../en/labs/compression.ts";
import type { FindingArguments } from "../../message-types.ts";

const formatRoundingError = (args: FindingArguments) =>
  `${args.finding.reference === undefined ? "hata" : "aykırı değerle hata"} ${args.value}, sıfıra yuvarlanan ağırlıkların payı ${args.share}.`;

const formatMemoryByMethod = ({ finding, formatBytes, count }: FindingArguments) =>
  `tam güncelleme ${formatBytes(finding.reference)}, LoRA (rank ${count}) ${formatBytes(finding.high)}, QLoRA ise ${formatBytes(finding.value)} bellek tutar`;

const formatRealShare = (args: FindingArguments) =>
  `${args.names[0]} modelinde rank ${args.outOf} için bu oran ${args.formatPercent(args.finding.low)}.`;

export const compression: typeof english = {
  labs: { compression: "Sıkıştırma" },
  settings: {
    quantizers: ["Biçimler", "Karşılaştırılan biçimler. K biçimlerinde ölçek araması bize aittir"],
    adapterFormat: ["Adaptörlerin biçimi", "Katman dondurmanın ve adaptörlerin eğittiği sayıların saklandığı biçim"],
    groupSize: ["Grup boyu", "Bir intN ölçeğini paylaşan ağırlıklar; 0 bütün tensördür"],
    minField: ["En düşük hedef doğruluğu", "En küçük kurulumdan beklenir; -1, nicemlenmemiş modeli izler"],
    minGeneral: ["En düşük genel doğruluk", "En küçük kurulumdan beklenir; -1, nicemlenmemiş modeli izler"],
    blockQuantizer: ["Biçim", "Blokları incelenen biçim"],
    blockLayer: ["Matris", "Ağırlıkları incelenen matris"],
    blockPage: ["Sayfa", "Hangi 128 ağırlığın gösterileceği"],
    outlier: ["Aykırı değer", "En büyük ağırlığın bu katı kadar bir ağırlık yerleştirir; 0 yerleştirmez"],
    realModel: ["Gerçek model", "Eğitim belleği bu ağınkiyle yan yana hesaplanan açık model"],
  },
  tables: {
    trainingMemory: "Eğitim sırasında tutulan bellek",
    tradeoff: "Saklanan bayt ve doğruluk",
    choice: "Yeterli olan en küçük kurulum",
    blocks: "Blok blok ağırlıklar",
    blockErrors: "Yuvarlama hatası",
  },
  columns: {
    adapterRank: "Rank",
    blockSize: "Blok boyu",
    cleanError: "Aykırı değersiz hata",
    frontier: "En iyi ödünleşim",
    frozenWeights: "Dondurulmuş ağırlıklar",
    model: "Model",
    page: "Sayfa",
    pages: "Sayfa sayısı",
    passes: "Geçiyor",
    passing: "Geçen pay",
    plantedError: "Aykırı değerle hata",
    provisional: "Geçici",
    restored: "Nicemlenmiş",
    scheme: "Izgara",
    tooClose: "Sonucu belli olmayanlar",
    trainedWeights: "Eğitilen ağırlıklar",
    zeroed: "Sıfıra yuvarlanan",
  },
  columnOverrides: { "blocks.weights": "Ağırlıklar", "trainingMemory.share": "Tam güncellemeye oranı" },
  terms: {
    wholeMatrix: "Tensör başına ölçek",
    smallBlocks: "Blok başına ölçek",
    thisNetwork: "Bu laboratuvarın ağı",
    realModel: "Gerçek model",
  },
  findings: {
    realModelMemory: (args) =>
      `${args.names[0]} modeline ince ayar yaparken ${formatMemoryByMethod(args)}. Aktivasyonlar hariç, QLoRA'nın belleği tam güncellemenin ${args.share} kadarıdır. Dondurulmuş ağırlıklara gradyan gerekmez; 4 bitle de yalnız onlar tutulabilir.`,
    networkMemory: (args) =>
      `Bu laboratuvarın ağında ${formatMemoryByMethod(args)} (${args.share}). Bu ağ yalın SGD ile eğitildiği için, gerçek ince ayarın aksine optimizer durumu tutmaz.`,
    copyBeatsAdapter: (args) =>
      `Ağ çok küçük olduğu için saklamada durum değişiyor. Rank ${args.count} ile eğitilen ağırlıkların ağa oranı ${args.share}; bu yüzden tek bir adaptör (${args.formatBytes(args.finding.value)}), ağın ${args.names[1]} biçimindeki tam kopyasından (${args.formatBytes(args.finding.reference)}) daha çok yer tutuyor. ${formatRealShare(args)}`,
    adapterBeatsCopy: (args) =>
      `Tek bir adaptör (${args.formatBytes(args.finding.value)}), ağın ${args.names[1]} biçimindeki tam kopyasından (${args.formatBytes(args.finding.reference)}) fazla yer tutmuyor. Rank ${args.count} ile eğitilen ağırlıkların ağa oranı ${args.share}. ${formatRealShare(args)}`,
    smallestPassing: (args) =>
      `Bu ağda, yeterli olup en az yer tutan kurulum ${args.series}: ${args.formatBytes(args.finding.count)}. Geçtiği koşumların payı ${args.share}.`,
    nonePasses: (args) =>
      `Hiçbir kurulum, alt sınırları koşumların ${args.formatPercent(args.finding.bound)} kadarında karşılayamıyor.`,
    fieldMinimum: (args) =>
      `${args.series} için hedef doğruluğu ${args.reference}; alt sınırı bu yüzden ${args.formatNumber(args.finding.value)} alındı.`,
    generalMinimum: (args) =>
      `${args.series} için genel doğruluk ${args.reference}; alt sınırı bu yüzden ${args.formatNumber(args.finding.value)} alındı.`,
    choiceSettled: () => "Bu sonuç kesinleşti: örnekleme hatasının çok ötesinde.",
    tooFewToChoose: (args) => `Bu yanıt geçicidir: ${args.runs} karar vermeye yetmez.`,
    tooCloseToCall: (args) => `Bu yanıt geçicidir. Geçip geçmediği henüz belli olmayanlar: ${args.others}.`,
    adapterShare: (args) => {
      const [low, high] = [args.formatPercent(args.finding.low), args.formatPercent(args.finding.high)];
      const stored = args.names[0] === "same" ? "tabanın biçiminde" : `${args.names[0]} olarak`;
      return `Adaptörlerimizin modele oranı ${low === high ? low : `${low} ile ${high} arasında`} ve ${stored} saklanıyorlar.`;
    },
    wholeMatrixError: (args) => `Tensör başına tek ölçek kullanılınca ${formatRoundingError(args)}`,
    smallBlocksError: (args) => `Bloklu ${args.names[0]} kullanılınca ${formatRoundingError(args)}`,
    baseDiverged: () => "Ön eğitim ıraksadı; bakılacak ağırlık yok.",
  },
  sections: {
    trainingMemory: [
      "İnce ayar ne kadar bellek ister?",
      "QLoRA bu soruya yanıt verir. Eğitilen her ağırlık kayan noktalı sayı olarak, gradyanıyla birlikte tutulur; bu yüzden tam güncelleme ancak eğitim bittikten sonra nicemlenebilir. LoRA tabanı dondurur, QLoRA ayrıca onu 4 bitle tutar. Bizim ağımız, ek bilgi saklamayan yalın SGD ile eğitilir; gerçek ince ayarda (fine-tuning) kullanılan AdamW ise eğitilen her ağırlık için iki sayı daha tutar.",
    ],
    tradeoff: [
      "Eğitim bitince model ne kadar küçültülebilir?",
      "İnce ayar laboratuvarının ağı, gerçek saklama biçimleriyle. Alt sınırlarınızı koşumların %90'ında karşılayan kurulum geçer.",
    ],
    blocks: [
      "Gerçek biçimler neden küçük blok kullanır?",
      "Izgara, onu paylaşan en büyük ağırlığa yetişmek zorundadır. Bir aykırı değer ya bütün matrisi ya da yalnız kendi bloğunu kabalaştırır.",
    ],
  },
  glossary: {
    formatName: [
      "q4_0, nf4, int4",
      "Addaki sayı, her ağırlığın kodundaki bit sayısıdır. Blokların paylaştığı ölçekler buna eklenir; q4_0 ağırlık başına 4,5 bit tutar. q biçimleri llama.cpp'den, nf4 QLoRA'dan gelir. K biçimlerinin (q2_k–q6_k) düzeni llama.cpp'nindir, ama ölçeklerini kendi yöntemimizle arıyoruz.",
    ],
    qlora: [
      "QLoRA",
      "Buradaki gibi, adaptörleri önceden nicemlenmiş bir taban üstünde eğitmek; tam güncelleme ise eğitimden sonra nicemlenir. QLoRA'dan farklı olarak gömme matrisini ve sınıflandırma başını da nicemliyoruz. Kararsız bir koşumu f32 yuvarlaması bile değiştirebilir.",
    ],
    heldMemory: [
      "neler sayılıyor",
      "Bir eğitim kütüphanesinin tuttuğu ağırlıklar, gradyanlar ve optimizer durumu. Aktivasyonlar yığın boyuna bağlıdır ve bunlara eklenir; onları boyutlandırma laboratuvarı hesaplar. Kendi eğitim kodumuz çift duyarlıkla çalışır ve her gradyanı hemen uygular; ağın çubukları bu yüzden ölçüm değil, hesaptır.",
    ],
    flattened: [
      "blok",
      "Aynı ölçeği paylaşan ağırlıklar. Matrislerimiz llama.cpp satırlarından dar olduğu için onları düzleştirip son bloğu dolduruyoruz; baytlara bu da dâhildir.",
    ],
    error: ["hata", "Aykırı değerin yerindeki ağırlık dışında, yuvarlamanın getirdiği sapmaların karesel ortalaması."],
  },
  figures: {
    trainingMemoryFigure: "Eğitim sırasında tutulan bellek",
    tradeoffFigure: "Her biçim, her yöntemle",
    blocksFigure: "İki ızgara altında gerçek ağırlıklar",
  },
  sweep: { questions: { rankSweep: "Nicemlenmiş tabanda hangi rank yeter?" } },
  compression: {
    trainingRecipes: {
      realModel: "16 bit taban (QLoRA: nf4), AdamW",
      thisNetwork: "32 bit taban (QLoRA: nf4), yalın SGD",
    },
    memorySubject: (runs) => `Her model kendi ölçeğinde · aktivasyonlar hariç · doğruluk: hedef alan, ${runs}`,
    accuracyLabel: (accuracy) => `doğruluk ${accuracy}`,
    openSizing: "Aktivasyonları ekleyip bir GPU'da dene",
    scaleSearch: "K biçimleri: düzen llama.cpp'nin, ölçek araması bizim",
    choiceLegend: "Geçen en küçük",
    passes: "Geçiyor",
    fails: "Geçmiyor",
    cellLegend: "Her kutuda: bayt, ortalama hedef ve genel doğruluk.",
    oneDomainLegend: "Her kutuda: bayt ve ortalama doğruluk.",
    passRateLegend: "Belirleyici son satır: alt sınırları karşılayan koşumlar.",
    cellHint: "Ayrıntıları için bir kutuya dokunun.",
    passRate: (share) => `alt sınırları karşılayan koşumların payı ${share}`,
    baseModel: "Taban model",
    page: (page, pages) => `sayfa ${page} / ${pages}`,
    lineStride: (stride) => `${stride} çizgiden biri çizildi`,
    weightLegend: "Ağırlık",
    dequantizedLegend: "Nicemlenmiş",
    position: "Düzleştirilmiş matristeki sıra",
    errorLegend: "Hata",
    adaptersLikeBase: "Adaptörleri de taban gibi sakla",
    adaptersAsFloat32: "Adaptörleri f32 olarak sakla",
    addOutlier: "Aykırı değer yerleştir",
    removeOutlier: "Aykırı değeri kaldır",
  },
};
