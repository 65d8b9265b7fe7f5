import type { sizing as english } from "../../en/labs/sizing.ts";

export const sizing: typeof english = {
  labs: { sizing: "Boyutlandırma" },
  settings: {
    model: ["Model", "Varsayılan boyutların alındığı açık model"],
    layers: ["Katman sayısı", "Art arda gelen dönüştürücü (transformer) katmanları"],
    hidden: ["Gizli genişlik", "Katmanlar arasında taşınan vektörün genişliği"],
    intermediate: ["Ara genişlik", "Her katmandaki ileri beslemeli bloğun iç genişliği"],
    heads: ["Dikkat başı sayısı", "Gizli genişliği eşit olarak paylaşırlar"],
    kvHeads: ["Anahtar-değer başı sayısı", "Azaldıkça önbellek küçülür"],
    vocabulary: ["Sözlük", "Arama tablosundaki satır sayısı"],
    embeddings: ["Çıkış matrisi", "Arama tablosuyla ortak ya da ayrı"],
    rank: ["Rank", "Her düşük ranklı ekin rankı"],
    targets: ["Ek takılan matrisler", "Her katmanda düşük ranklı ek alan matrisler"],
    contextTokens: ["Bağlam uzunluğu", "Bir isteğin tuttuğu parça sayısı"],
    cacheBits: ["Önbelleğin basamağı", "Bir isteğin tuttuğu her anahtar ve değer sayısı için"],
  },
  tables: {
    counts: "Toplam ve eğitilen ağırlık sayısı",
    files: "Her biçimde dosya boyutu",
    serving: "Bütçeye sığan istekler",
    training: "Eğitim için gereken en az bellek (bayt)",
    projections: "Bir katmanın matrisleri",
  },
  tableOverrides: { "sizing.storage": "Bütün alanlar için saklanan bayt" },
  columns: {
    adapter: "Ekin ağırlıkları",
    cacheBytes: "Bir isteğin önbelleği (bayt)",
    format: "Biçim",
    gradients: "Eğimler",
    inputs: "Giriş",
    lessonShare: "Derste rank 2'nin payı",
    optimizer: "Eniyileyici durumu",
    outputs: "Çıkış",
    projection: "Matris",
    targeted: "Ek takılı",
    trainable: "Eğitilen",
  },
  columnOverrides: { "training.weights": "Ağırlıklar", "projections.weights": "Ağırlıklar" },
  terms: { tied: "Ortak", separate: "Ayrı", qlora: "QLoRA" },
  findings: {
    trainableShare: (args) =>
      `Modelin ${args.outOf} ağırlığına karşılık ekler ${args.count} ağırlık eğitiyor; pay ${args.share}. Dersteki küçük ağda rank 2'nin payı ${args.formatPercent(args.finding.reference)}.`,
    fourBitFile: (args) =>
      `Dosya f16 olarak ${args.formatBytes(args.finding.reference)}, ${args.names[0]} olarak ${args.formatBytes(args.finding.count)} tutuyor. Ağırlık başına 4 değil ${args.value} basamak düşüyor: bloklar adımlarını da taşır, bazı matrisler de daha çok basamakla saklanır.`,
    roughFiles: (args) =>
      `Bu boyutlar llama.cpp'nin olağan kurallarının dışında kalıyor; ${args.nameList} için verilen boyut yaklaşıktır.`,
    mostServed: (args) =>
      `Bir isteğin önbelleği ${args.formatBytes(args.finding.value)} tutuyor. ${args.formatBytes(args.finding.bound)} bellekte aynı anda en çok ${args.count} istek karşılanıyor (${args.names[0]} ile)${args.names[0] === "f16" ? "" : `; f16 ile bu sayı ${args.formatNumber(args.finding.reference)}`}.`,
    noneServed: (args) =>
      `${args.formatBytes(args.finding.bound)} bellekte hiçbir biçim, bir isteğin ${args.formatBytes(args.finding.value)} tutan önbelleğine yer bırakmıyor.`,
    trainingMayFit: (args) =>
      `${args.formatBytes(args.finding.bound)} belleğe sığabilecek yöntemler: ${args.nameList}. En hafifi en az ${args.formatBytes(args.finding.count)} ister.`,
    noTrainingFits: (args) =>
      `${args.formatBytes(args.finding.bound)} bellek hiçbir yöntemle eğitime yetmez: en hafifi en az ${args.formatBytes(args.finding.count)} ister.`,
    trainingFloor: () =>
      "Bunlar alt sınırdır; ara değerler (aktivasyonlar) sayılmıyor. PEFT, ağırlıkları 6,4 GB tutan bir modelde LoRA için 22 GB ölçmüştür.",
    versionsStored: (args) =>
      `${args.count} alan için tam kopyalar ${args.formatBytes(args.finding.reference)} tutuyor. Tek taban ile her alana bir ek ise ${args.formatBytes(args.finding.value)}; oran ${args.share}.`,
    adaptersInLayer: (args) =>
      `Bir katmanın matrislerinde ${args.outOf} donuk ağırlık var; ekleri buna ${args.count} ağırlık katıyor. Modelde bu katmandan ${args.formatNumber(args.finding.value)} tane bulunuyor.`,
  },
  sections: {
    layer: [
      "LoRA gerçek bir modelde neyi eğitir?",
      "Matrisler ölçekli, eklerin şeritleri ise görünecek kadar kalın çizildi. Ek koymak ya da kaldırmak için bir matrise dokunun. Kendi boyutlarınız için Diğer ayarlar'a bakın.",
    ],
    training: [
      "Eğitim ne kadar bellek ister?",
      "Yalnız eğitilen ağırlıklar için eğim ve eniyileyici durumu tutulur. QLoRA ayrıca donuk ağırlıkları 4 basamakla saklar.",
    ],
    serving: [
      "Kaç istek sığar?",
      "Dosya bir kez yüklenir; her isteğin kendi önbelleği vardır. Sunucunun çalışma belleği sayılmaz.",
    ],
  },
  glossary: {
    projections: [
      "q, k, v, o, gate, up, down",
      "Bir dönüştürücü katmanının yedi matrisi. İlk dördü parçaların birbirine bakmasını sağlar; son üçü her parçayı tek başına işler.",
    ],
    optimizer: [
      "eğim, eniyileyici",
      "Eğitim, eğitilen her ağırlık için onun eğimini (gradyan) tutar; Adam da iki hareketli ortalama tutar.",
    ],
    activations: [
      "ara değerler",
      "Her katmanın bir yığın için hesapladığı ve geri yayılım için saklanan değerler. Yığın ve metin uzadıkça büyür.",
    ],
    gguf: [
      "f16, q8_0, q4_k_m",
      "llama.cpp'nin dosya biçimleri. Bazı matrisler, adın söylediğinden daha çok basamak tutar.",
    ],
  },
  figures: {
    layerFigure: "Bir katman ve ekleri",
    configList: "Aynı ek, Hugging Face PEFT ile",
    trainingFigure: "Eğitim belleği",
    servingFigure: "Modeli çalıştırma belleği",
  },
  sizing: {
    description: "Aynı fikir, gerçek boyutta: her donuk matrisin (gri) yanına iki ince matris (yeşil) konabilir.",
    trained: "Eğitilen ağırlık",
    realShare: "Bu modeldeki payı",
    lessonShare: "Derste, rank 2 ile",
    customShape: "Kendi boyutlarınız",
    attention: "Dikkat",
    feedForward: "İleri besleme",
    weights: "Ağırlıklar",
    caches: "İsteklerin önbelleği",
    budget: "Bütçe",
    tooLarge: "sığmaz",
    atLeast: (size) => `en az ${size}`,
    about: (size) => `yaklaşık ${size}`,
    requests: (count) => `${count} istek`,
    openLab: "Gerçek bir model için hesapla",
  },
};
