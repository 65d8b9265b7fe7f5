import { type weights as english, getFullName } from "../../en/labs/weights.ts";

export const weights: typeof english = {
  labs: { weights: "Ağırlıklar" },
  settings: {
    tensor: ["Tensör", "İncelenen matrisin tam adı; boşsa katmanlardaki ilk matris alınır"],
  },
  tables: {
    dtypes: "Dosyalardaki biçimler",
    skipped: "Ölçülmeyen tensörler",
    errors: "Her matrisin her biçimdeki hatası",
    totals: "Her biçimin boyutu ve hatası",
    commonTotals: "Bütün biçimlere uyan matrislerde boyut ve hata",
    layerErrors: "Katmana ve matrise göre hata",
    inspected: "İncelenen matris",
    weightHistogram: "Ağırlıklarının histogramı",
    outliers: "En büyük ağırlıkları",
    spectra: "Her modüldeki güncellemenin tekil değerleri",
    modules: "Adaptörün modülleri",
  },
  tableOverrides: { "weights.tensors": "Tensörler", "weights.truncation": "Her ranka kesilmiş adaptör" },
  columns: {
    binEnd: "Üst sınır",
    binStart: "Alt sınır",
    column: "Sütun",
    dtype: "Saklama biçimi",
    effectiveRank: "%90 için gereken yön",
    energy: "Korunan enerji",
    matrices: "Matris sayısı",
    matrix: "Matris",
    maxAbs: "En büyük mutlak değer",
    module: "Modül",
    norm: "Norm",
    outlierCount: "Aykırı değer sayısı",
    parameters: "Parametre sayısı",
    quantizers: "Biçimler",
    relativeError: "Bağıl hata",
    rms: "Karesel ortalama",
    rmsMultiple: "Karesel ortalamaya oranı",
    row: "Satır",
    scale: "Ölçek",
    shape: "Boyutlar",
    stack: "Katman yığını",
    tensor: "Tensör",
    tensors: "Tensör sayısı",
    weightCount: "Ağırlık sayısı",
  },
  columnOverrides: {
    "layerErrors.layer": "Katman",
    "layerErrors.tensor": "Hatası en büyük tensör",
    "spectra.index": "Yön",
  },
  terms: {
    notMatrix: "Vektör ya da tek sayı",
    manyDimensions: "İkiden çok boyutlu",
    alreadyQuantized: "Zaten nicemlenmiş",
    notFloat: "Kayan noktalı sayı değil",
    emptyTensor: "Boş",
    partialBlocks: "Satırları tam bloklara bölünmüyor",
  },
  findings: {
    lessonNetwork: (args) =>
      `Açık dosya yok; gördüğünüz, dersin kendi ağı ve adaptörü. Tam blokların sığdığı bir genişlikte az önce eğitildi ve ${args.formatNumber(args.finding.value)} parametresi var.`,
    modelSize: (args) =>
      `${args.count} tensörde ${args.formatNumber(args.finding.value)} parametre var; toplam boyut ${args.formatBytes(args.finding.reference)}.`,
    skippedQuantized: (args) =>
      `Zaten nicemlenmiş olan ${args.count} tensör ölçülmedi; parametrelerdeki payı ${args.share}.`,
    skippedManyDimensions: (args) =>
      `İkiden çok boyutu olan ${args.count} tensör (örneğin üst üste konmuş uzmanlar) ölçülmedi; parametrelerdeki payı ${args.share}.`,
    skippedPartialBlocks: (args) =>
      `Bir biçim, satırları tam bloklara bölünmeyen matrisi atlar. Burada böyle ${args.count} matris var; parametrelerdeki payı ${args.share}.`,
    largestError: (args) =>
      `${args.names[1]} biçiminde en büyük hata ${getFullName(args, 0)} matrisinde: ${args.value}. Bütün matrislerdeki hata ${args.reference}.`,
    formatOverflow: (args) =>
      `Bazı ağırlıklar şu biçimlere sığmadığı için hataları hesaplanamıyor: ${args.names.slice(1).join(", ")}. Bunlardan biri ${getFullName(args, 0)} matrisinde.`,
    noMatrices: () => "Satırları bu biçimlerin tam bloklarına bölünen kayan noktalı bir matris yok.",
    unequalCoverage: (args) =>
      `Her biçime aynı matrisler uymuyor; biçimleri ortak matrislerde karşılaştırın (${args.outOf} matristen ${args.count} tanesi).`,
    blocksBeatTensor: (args) =>
      `Tensör başına ölçek kullanan ${args.names[1]} için hata ${args.reference}; blok başına ölçek kullanan ${args.names[0]} için ${args.value}.`,
    tensorMatchesBlocks: (args) =>
      `Burada bloklar bir şey kazandırmıyor: ${args.names[0]} için hata ${args.value}, tensör başına ölçek kullanan ${args.names[1]} için ${args.reference}.`,
    bestAtSize: (args) =>
      `Aynı boyutta (ağırlık başına ${args.bound} bit) ${args.names[0]} biçiminin hatası (${args.value}) ${args.names[1]} biçimininkinden (${args.reference}) küçük.`,
    largestWeight: (args) =>
      `En büyük ağırlık, karesel ortalamanın ${args.formatNumber(Number(args.finding.value?.toFixed(1)))} katı. ${args.outOf} ağırlıktan ${args.count} tanesi ${args.bound} katını aşıyor.`,
    tensorNotFound: (args) =>
      `Burada ${getFullName(args, 0)} adında kayan noktalı bir matris yok; yerine ${getFullName(args, 1)} gösteriliyor.`,
    pageErrors: (args) =>
      `Bu sayfadaki bağıl hata, tensör başına ölçek kullanılınca ${args.reference}, bloklu ${args.names[0]} kullanılınca ${args.value}.`,
    typicalRank: (args) =>
      `Güncellemesi olan ${args.outOf} modülden ${args.count} tanesinde rank ${args.formatNumber(args.finding.value)}, enerjinin en az ${args.formatPercent(args.finding.bound)} kadarını taşıyor.`,
    unknownScale: () =>
      "adapter_config.json olmadan güncellemenin ölçeği bilinemez; her modül, ölçeği 1 alınarak gösteriliyor.",
    zeroUpdate: (args) => `${args.outOf} modülden ${args.count} tanesinde güncelleme, eğitimden önceki gibi sıfır.`,
    rankForEnergy: (args) =>
      `Adaptörün enerjisinin ${args.formatPercent(args.finding.bound)} kadarını koruyan en düşük rank ${args.count} (adaptörün rankı ${args.outOf}). Korunan pay ${args.share}; boyut ${args.formatBytes(args.finding.reference)} yerine ${args.formatBytes(args.finding.value)}.`,
  },
  weightErrorNote: "Ağırlık hatası doğruluk demek değildir. K biçimlerinde düzen ggml'in, ölçek araması bizimdir.",
};
