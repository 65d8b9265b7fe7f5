import type { adaptation as english } from "../../en/labs/adaptation.ts";
import type { FindingArguments } from "../../message-types.ts";
import { formatMeanPrefix } from "../findings.ts";

const formatDivergenceNote = (args: FindingArguments) =>
  args.finding.count ? ` Bu kurulum ${args.runs}un ${args.count} tanesinde ıraksadı.` : "";

export const adaptation: typeof english = {
  labs: { adaptation: "İnce ayar" },
  settings: {
    storageRank: ["Saklama rankı", "Saklama tablolarındaki LoRA adaptörünün rankı"],
    scaleWidths: ["Karşılaştırılan genişlikler", "Bu genişliklerde eğitim yapılmaz, yalnız parametre sayılır"],
    cutRank: ["Kesme rankı", "Tam güncellemedeki değişimin kaç yönünün tutulacağı"],
    liveMethod: ["Yöntem", "Canlı ağda gösterilen yöntem"],
    liveRank: ["Rank", "Ağda, vurgulanan satırda, saklama hesabında ve kesmede kullanılan rank"],
    liveRecord: ["Kayıt", "Canlı ağdan geçirilen test kaydı, 0'dan sayılır; cümle yazılırsa o kullanılır"],
  },
  tables: {
    model: "Modelin büyüklüğü",
    base: "İnce ayardan önce taban model",
    methods: "Güncellenen pay ve doğruluk",
    scale: "Genişliğe göre güncellenen parametre sayısı",
    growth: "Alan sayısına göre saklanan parametre sayısı",
    curves: "Epoklara göre doğruluk",
    changes: "Her matristeki değişim",
    usage: "Gömme satırlarını kullanan alanlar",
    spectrum: "Tam güncellemedeki değişimin tekil değerleri",
    truncation: "Farklı ranklara indirgenmiş tam güncelleme",
    cutChange: "Değişimin tamamı ve düşük ranklı yaklaşığı",
    frames: "Eğitimin epoklara göre seyri",
    tensors: "Ağın matrisleri",
    live: "Canlı ağ ve girdisi",
    pathway: "Metnin ağdaki yolu",
  },
  columns: {
    body: "Gizli katman",
    columns: "Sütun",
    cut: "Kesilmiş",
    divergedAt: "Iraksadığı epok",
    domains: "Alan sayısı",
    epoch: "Epok",
    epochs: "Epoklar",
    fieldHigh: "%95 üst",
    fieldLow: "%95 alt",
    first: "Gömme katmanının çıktısı",
    frozen: "Katman dondurma",
    full: "Tam güncelleme",
    head: "Baş",
    index: "Sıra",
    largest: "En büyük ağırlık",
    layer: "Matris",
    lookup: "Gömme",
    lora: "LoRA",
    loss: "Kayıp",
    moved: "Değişen satır",
    part: "Bölüm",
    pieces: "Token'lar",
    places: "Gösterilen satırlar",
    records: "Kayıt sayısı",
    second: "Gizli katmanın çıktısı",
    seed: "Tohum",
    shownColumns: "Gösterilen sütun",
    shownRows: "Gösterilen satır",
    size: "Tipik değişim",
    stage: "Aşama",
    trains: "Eğitiliyor",
    updated: "Güncellenen",
    whole: "Tamamı",
    width: "Genişlik",
  },
  columnOverrides: {
    "scale.share": "LoRA'nın payı",
    "spectrum.value": "Tekil değer",
    "cutChange.share": "Değişimin korunan payı",
    "frames.diverged": "Iraksadı",
    "tensors.count": "Ağırlık sayısı",
    "tensors.start": "İnce ayardan önce",
    "pathway.labels": "Etiket",
    "pathway.scores": "Olasılıklar",
  },
  terms: {
    both: "İkisi de",
    unused: "Hiçbiri",
    down: "A matrisi",
    up: "B matrisi",
    baseAtChance: "Taban model, hedef alanda rastgele tahmin düzeyindedir",
    freezingForgets: "Katman dondurma genel alanı unutturur",
    fullRemembers: "Tam güncelleme genel alanı korur",
    rankOneFallsShort: "Rank 1, hedef alanda tam güncellemenin gerisinde kalır",
    rankTwoClosesGap: "Rank 2, katman dondurma ile tam güncelleme arasındaki açığın çoğunu kapatır",
    rankFourAddsNothing: "Rank 4 ile rank 3 hedef alanda hemen hemen aynı doğruluğu verir",
    weights: "Ağırlıklar",
    base: "Taban model",
    adapted: "İnce ayarlı",
    switchedOff: "İnce ayar devre dışı",
  },
  findings: {
    smallestChange: (args) =>
      `En iyi ${formatMeanPrefix(args)}hedef doğruluğunun en çok ${args.bound} gerisinde kalan kararlı yöntemler içinde en az ağırlık eğiteni ${args.series}: doğruluk ${args.value}, güncellenen pay ${args.share}.${formatDivergenceNote(args)}`,
    noGain: (args) =>
      `Kararlı yöntemlerin hiçbiri, taban modelin ${formatMeanPrefix(args)}hedef doğruluğunu ${args.bound} değerinden fazla aşmıyor.`,
    smallestForgets: (args) =>
      `Ancak eski alanı unutuyor: ${formatMeanPrefix(args)}genel doğruluk ${args.reference} iken ${args.value} oluyor.`,
    smallestKeepingBoth: (args) =>
      `Genel alanı da koruyanlar içinde en az ağırlık eğiteni ${args.series}.${formatDivergenceNote(args)}`,
    mostForgetful: (args) =>
      `En düşük ${formatMeanPrefix(args)}genel doğruluk ${args.series} yönteminde: ${args.value}.`,
    noneForgets: (args) =>
      `Eğitimi biten hiçbir yöntemin ${formatMeanPrefix(args)}genel doğruluk kaybı ${args.bound} değerini aşmıyor.`,
    mayBeLuck: (args) => `Yalnız ${args.runs} var; bu sonuç şans eseri olabilir.`,
    fastestStart: (args) =>
      `${args.count}. epokun sonunda en yüksek hedef doğruluğu ${args.value}; buna ulaşan: ${args.others}.`,
    noEpochs: () => "Epok sayısı sıfır olduğu için model hiçbir şey öğrenmiyor.",
    ownRowsMoved: (args) =>
      `Tam güncelleme, yalnız genel alanın kullandığı ${args.outOf} satırın ${args.finding.count ? `${args.count} tanesini değiştirdi` : "hiçbirini değiştirmedi"}.`,
    sharedRowsMoved: (args) => `İki alanın da kullandığı ${args.outOf} satırın ${args.count} tanesi değişti.`,
    changesNotDrawn: (args) => `Iraksadığı için çizilmeyen: ${args.others}.`,
    adapterStorage: (args) =>
      `${args.count} alan için tam güncelleme ${args.formatNumber(args.finding.reference)} parametre saklıyor. Tek bir taban model ve alan başına bir adaptör ise ${args.formatNumber(args.finding.value)} parametre tutuyor; oran ${args.share}.`,
    largeValues: (args) =>
      `Gömme matrisindeki değişimin listelenen ${args.outOf} tekil değerinden ${args.count} tanesi, en büyüğünün (${args.value}) en az ${args.formatPercent(args.finding.bound)} kadarı.`,
    leastRank: (args) =>
      `Tam güncellemenin hedef doğruluğunun en çok ${args.bound} gerisinde kalan en düşük rank, listedekiler içinde ${args.count} (en çok ${args.outOf} olabilirdi): ${args.reference} yerine ${args.value}.`,
    nothingToCut: () =>
      "Tam güncelleme ıraksadı ya da gömme matrisini hiç değiştirmedi; ayrıştırılacak bir değişim yok.",
  },
  sections: {
    growth: [
      "Alan sayısı ya da genişlik artarsa ne olur?",
      "Burada eğitim yapılmaz, yalnız parametre sayılır. Gizli katman genişliğin karesiyle, LoRA adaptörü ise genişlikle doğrusal büyür.",
    ],
    network: [
      "İnce ayar neyi değiştirir?",
      "Küçük bir ağ, müşteri iletilerini (genel alan) konulara ayırıyor. İnce ayarla (derste: uyarlama) bir onarım ekibinin kısaltmalı notlarını, yani hedef alanı (derste: saha) da öğrenecek. Her hücre gerçek bir ağırlıktır; büyük matrislerden örnek gösterilir.",
    ],
    lowRank: [
      "Düşük rank neden yetiyor?",
      "Tam güncelleme her ağırlığı değiştirmekte serbestti. Yaptığı değişimi yönlerine ayırın, yalnız en büyük birkaçını tutun ve ne kaybolduğuna bakın.",
    ],
    model: [
      "Hangi modele ince ayar yapıyoruz?",
      "İnce ayardan önceki taban modelin büyüklüğü ve iki alandaki doğruluğu (derste: isabet).",
    ],
    methods: [
      "Modelin ne kadarı değişmeli?",
      "Üç yöntem de aynı hedef alan kayıtlarından öğrenir. Büyük işaretler ortalamadır; koşum azsa her biri bir noktayla gösterilir.",
    ],
    curves: [
      "Nasıl öğreniyor, ne zaman unutuyor?",
      "Eğitim hedef alanda yapılır. Genel doğruluğun bu sırada hızla düşmesine yıkıcı unutma (catastrophic forgetting) denir.",
    ],
    changes: [
      "Hangi ağırlıklar değişti?",
      "Renk belirginleştikçe değişim büyür; her ince sütun bir token'ın satırıdır. Tam güncelleme yalnız eğitimde geçen satırları değiştirir; adaptörün BA çarpımı ise hepsini etkiler. Büyük matrislerden örnek gösterilir.",
    ],
  },
  glossary: {
    layers: [
      "gömme, gizli katman, baş",
      "Gömme (embedding; derste: giriş arama tablosu) her token'ı bir vektöre çevirir. Gizli katman (derste: gövde) bunların toplamını işler, sınıflandırma başı da her sınıfa bir puan verir.",
    ],
    fineTuning: [
      "ince ayar",
      "Önceden eğitilmiş bir modelin eğitimini yeni bir alanın verisiyle sürdürmek (fine-tuning; derste: uyarlama).",
    ],
    targetDomain: ["hedef alan", "Modelin ince ayarla öğreneceği metin türü (target domain; derste: saha)."],
    forgetting: [
      "yıkıcı unutma",
      "Modelin, yeni alanı öğrenirken önceden bildiğini büyük ölçüde yitirmesi (catastrophic forgetting).",
    ],
    base: ["taban model", "Ağın yalnız genel alanda önceden eğitilmiş hâli."],
    full: ["tam güncelleme", "Bütün katmanların eğitildiği ince ayar (full fine-tuning)."],
    frozen: ["katman dondurma", "Yalnız sınıflandırma başının eğitildiği ince ayar. Diğer katmanlar dondurulur."],
    epoch: ["epok", "Eğitim verisinin üzerinden bir tam geçiş (epoch; derste: döngü)."],
    diverged: [
      "ıraksama",
      "Güncelleme adımlarının giderek büyümesi ve bir ağırlığın milyonu aşması. Iraksayan koşumun doğruluğu ölçülemez.",
    ],
    loss: [
      "kayıp",
      "Eğitimin küçültmeye çalıştığı hata ölçüsü (loss). Model, hedef alanın eğitim kayıtlarında doğru yanıta ne kadar düşük olasılık verirse kayıp o kadar büyür.",
    ],
    alpha: [
      "alfa",
      "Adaptörün katkısı alfa / rank ile ölçeklenir. Burada yalın gradyan inişi, uygulamada ise çoğunlukla Adam kullanılır; bu yüzden buradaki öğrenme oranları ve alfalar gerçek modeller için geçerli değildir.",
    ],
    replay: [
      "tekrar (replay)",
      "Yıkıcı unutmayı önlemek için her epoka genel alandan kayıt katmak. Dersin verisinde genel doğruluk da aynı metinlerle ölçüldüğü için sonuç olduğundan iyi görünür.",
    ],
    singular: [
      "tekil değer",
      "Her matris, her biri bir sütun ile bir satırın çarpımı olan basit matrislerin toplamıdır. Tekil değer, bunlardan birinin büyüklüğüdür.",
    ],
  },
  figures: {
    methodsFigure: "Güncellenen paya göre doğruluk",
    networkFigure: "Ağ",
    lowRankFigure: "Düşük ranka indirgenmiş tam güncelleme",
    curvesFigure: "Öğrenme eğrileri",
    changesFigure: "Her ağırlıktaki değişim",
    storageFigure: "Alan sayısına ve genişliğe göre saklama maliyeti",
  },
  sweep: {
    questions: {
      rate: "Rank 1 mi küçük, yoksa öğrenme oranı mu büyük?",
      replay: "Unutmayı önlemek için ne kadar tekrar gerekir?",
      records: "Kaç kayıt yeter?",
    },
  },
  claims: {
    tests: {
      baseAtChance: "Test: hedef doğruluğunun rastgele tahminden farkı",
      freezingForgets: "Test: genel doğruluktaki düşüş",
      fullRemembers: "Test: genel doğruluktaki düşüş",
      rankOneFallsShort: "Test: tam güncellemenin hedef alandaki üstünlüğü",
      rankTwoClosesGap: "Test: dondurma ile tam güncellemenin orta noktasına üstünlüğü",
      rankFourAddsNothing: "Test: hedef alanda rank 4 ile rank 3 arasındaki fark",
    },
  },
  adaptation: {
    accuracyLabels: { field: "Hedef doğruluğu", general: "Genel doğruluk" },
    usedBy: { general: "genel satırlar", both: "ortak satırlar", field: "hedef satırları", unused: "kullanılmayan" },
    adapterLegend: "LoRA (sayılar rankı gösterir)",
    shareUpdated: "Güncellenen pay",
    chance: "rastgele",
    epoch: "Epok",
    factorsLegend: "ince şeritler A ve B matrisleridir",
    numbersStored: "Saklanan toplam parametre",
    numbersPerDomain: "Alan başına parametre (log ölçek)",
    confusionLegend: "Satırlar: doğru etiket. Sütunlar: yanıt.",
    majorityLabel: "en sık etiket",
    mostConfused: (count) => `En çok karışan ${count} etiket. Satır: etiket. Sütun: yanıt.`,
    lowerRate: (name, rate) => `${name}nı ${rate} yap`,
    resetAlpha: "Alfayı ranka eşitle",
    openDiverged: (run) => `Iraksayan ${run} koşumunu aç`,
  },
  network: {
    methods: { full: "Tam güncelleme", frozen: "Dondurma", lora: "LoRA" },
    descriptions: {
      none: "Ön eğitimi bitmiş taban model. Hiçbir ağırlık eğitilmiyor.",
      full: "Tam güncelleme katmanların kendisini eğitir; her alan için modelin ayrı bir kopyası gerekir.",
      frozen: "Gri katmanlar dondurulmuştur. Yalnız, iki alanın ortak kullandığı sınıflandırma başı eğitilir.",
      lora: "LoRA (derste: düşük ranklı ek) büyük matrisleri (gri) dondurur ve yanlarındaki iki ince matrisi (yeşil) eğitir.",
    },
    noAdapter: {
      none: [],
      full: ["Adaptör yok:", "matrisin kendisi eğitiliyor."],
      frozen: ["Adaptör yok:", "bu katman dondurulmuş."],
      lora: ["Bu katmanda adaptör yok."],
    },
    trainedShare: (share) => `Eğitilen: ${share}`,
    trainedCount: (count) => `${count} eğitiliyor`,
    frozenCount: (count) => `${count} dondurulmuş`,
    adapter: "LoRA adaptörü",
    customDatasetNote:
      "Ağ önce taban (genel) alanınızda eğitilir, sonra hedef alanınızda ince ayar yapılır. Her hücre gerçek bir ağırlıktır; büyük matrislerden örnek gösterilir.",
    inspectHint: "İncelemek için bir matrise dokunun.",
    inspection: (matrix) =>
      `${matrix.name}: ${matrix.shape} = ${matrix.count} ${matrix.isTrained ? "eğitilen" : "dondurulmuş"} ağırlık. İşaretli ağırlık: ${matrix.value}.`,
    play: "Oynat",
    pause: "Duraklat",
    step: "İlerlet",
    record: (domain, label) => `(alan: ${domain.toLocaleLowerCase("tr")}; doğru yanıt: ${label})`,
    before: "İnce ayardan önce:",
    after: (epoch) => `${epoch}. epoktan sonra:`,
    switchedOff: "Devre dışıyken:",
    noAnswer: "bilinen token yok",
    nextRecord: { field: "Hedef alandan kayıt", general: "Genel alandan kayıt" },
    adapterOn: "Adaptörü ve yeni sınıflandırma başını kullan",
    switchNote: "İşareti kaldırınca taban model geri gelir. Bu sayede aynı taban model birçok alanda kullanılabilir.",
    headOn: "Yeni sınıflandırma başını kullan",
  },
  lowRank: {
    fullDelta: "Bütün değişim",
    truncatedDelta: (rank) => `Rank ${rank} ile`,
    retainedShare: "Korunan değişim",
    singularValues: "Tekil değerler (gömme)",
    direction: "Yön",
  },
};
