import type { FindingArguments, MessageModule } from "../../message-types.ts";

const formatRunScope = (args: FindingArguments) =>
  args.finding.outOf === 1
    ? "Bu tek koşumda"
    : `Iraksayanlar dışarıda bırakılınca, ${args.outOf} koşumun ortalamasında`;

export const adaptationLesson = {
  lessons: {
    adaptation: {
      title: "LoRA ile ince ayar",
      introduction:
        "Tarayıcınızda eğitilen küçücük bir sinir ağıyla on dakikalık bir ders. Her sonuç sizin tohumunuzdan hesaplanır.",
    },
  },
  steps: {
    loraNetwork: {
      question: "LoRA neyi eğitir?",
      text: "Bu ağ, müşteri mesajlarını konularına ayırıyor. *İnce ayar* (uyarlama) ile ona saha ekibinin kısaltmalarını da öğretiyoruz. *LoRA* büyük matrisleri (gri) dondurur; yanlarına eklediği ince matris çiftlerini (yeşil), çoğu zaman küçük sınıflandırma başını da eğitir. İnce matrislerin kalınlığına *rank* denir.",
      customDatasetText:
        "Bu ağ, ön eğitimde taban alanınızdaki metinleri etiketlemeyi öğrendi. *İnce ayar* (uyarlama) ile ona hedef alanınızı da öğretiyoruz. *LoRA* büyük matrisleri (gri) dondurur; yanlarına eklediği ince matris çiftlerini (yeşil), çoğu zaman küçük sınıflandırma başını da eğitir. İnce matrislerin kalınlığına *rank* denir.",
      task: "Rankı değiştirin. Ne büyüyor, ne aynı kalıyor?",
    },
    baseModel: {
      question: "İnce ayara neden gerek var?",
      text: "Metin önce *token*'lara (parçalara) bölünür. *Gömme matrisi* (arama tablosu) bunları sayılara çevirir, gizli katman sayıları harmanlar, baş da her etikete puan verir. Bu *taban model* ön eğitimde yalnızca genel alanı gördü. *Hedef alanda* (sahada) etiketler aynı, ama dil farklı. Her koşum başka rastgele ağırlıklarla başlar.",
      customDatasetText:
        "Metin önce *token*'lara (parçalara) bölünür. *Gömme matrisi* (arama tablosu) bunları sayılara çevirir, gizli katman sayıları harmanlar, baş da her etikete puan verir. Bu *taban model* ön eğitimde yalnızca sizin taban alanınızı (genel alanı) gördü; *hedef alanınızla* (saha) hiç eğitilmedi. Her koşum başka rastgele ağırlıklarla başlar.",
      task: "Yeni bir tohum seçin. Taban model hedef alanda şans eseri başarılı olabilir mi?",
    },
    loraFormula: {
      question: "Dondurulmuş bir matris nasıl değişir?",
      text: "Aslında değişmez. LoRA, W'ye dokunmaz; iki ince matrisin, B ile A'nın çarpımını α/r (alfa ayarının ranka oranı) ile ölçekleyip üstüne ekler. Katman artık ağırlıkları W′ imiş gibi çalışır. B başlangıçta sıfır olduğu için eğitim tam olarak taban modelden başlar; B ile A her *epokta*, yani verinin üzerinden her geçişte değişir. Bir simgeyi şekilde görmek için üzerine gelin.",
      task: "Eğitimi oynatın ve B'nin doluşunu izleyin.",
    },
    loraCount: {
      question: "Böylece kaç ağırlıktan tasarruf edilir?",
      text: "d satırlı, k sütunlu bir matriste d·k ağırlık vardır. Rank r ise B'de d·r, A'da r·k, toplamda r(d + k) ağırlık bulunur. İlk sayı dikdörtgenin alanıdır; ikincisi ise yalnızca kenarlarıyla büyür. Bu yüzden matris büyüdükçe LoRA'nın kazancı da artar.",
      task: "Rankı artırın, sonra başka bir gerçek model seçin.",
    },
    methods: {
      question: "Bu kadar azı yeter mi?",
      text: "Üç yöntem de aynı hedef kayıtlarından öğreniyor. *Tam güncelleme* büyük matrislerin kendisini, *katman dondurma* yalnızca başı eğitir. LoRA (düşük ranklı ek) ise *adaptörlerini*, yani B ve A çiftlerini eğitir; tabloda birkaç rankla yer alıyor. Doğruluk (isabet), doğru etiketlenen test kayıtlarının oranıdır. Başlıktaki harf koşumu gösterir.",
      task: "Tam güncellemeye yaklaşan en düşük rankı bulun.",
    },
    learningRate: {
      question: "Rank 1 gerçekten yetersiz mi?",
      text: "Rank 1 geride kalınca akla ilk gelen, fazla küçük olduğudur. Oysa bütün yöntemleri aynı *öğrenme oranıyla* (adım boyuyla) eğittik. Bu oran her eğitim adımının büyüklüğünü belirler; bir yönteme uyan oran ötekine uymayabilir. Her nokta bir koşumdur. *Iraksayan*, yani ağırlıkları kontrolden çıkan koşumlar ortalamaya katılmaz.",
      task: "Rank 1'in öğrenme oranını yarıya indirin. Sonra başka oranlar deneyin.",
    },
    forgetting: {
      question: "Model eski bildiklerini unutur mu?",
      text: "Bir alanı öğrenmek ötekini silebilir; buna *yıkıcı unutma* denir. Ağırlıkları dondurmak bunu önlemeye yetmez, çünkü iki alan da aynı baştan ve aynı adaptörlerden geçer. Yine de LoRA'da geri dönüş kolaydır: adaptörleri çıkarıp eski başı takınca taban model aynen geri gelir.",
      task: "Yöntemleri karşılaştırın. Gözünüz genel doğrulukta olsun.",
    },
    storage: {
      question: "Ya birçok alana hizmet verecekseniz?",
      text: "Tam güncelleme modelin kendisini değiştirdiği için her alana ayrı bir kopya gerekir. LoRA taban modele dokunmaz: bütün alanlar onu paylaşır, her biri yalnızca kendi eğittiği ağırlıkları ekler. Tek bir sunucu, ince ayarlı pek çok modeli bu sayede sunabilir.",
      task: "Alan sayısını önce 100, sonra 1 yapın.",
    },
    scale: {
      question: "Model büyüyünce ne olur?",
      text: "Gizli katman ağın genişliğinin karesiyle, adaptör ise yalnızca genişlikle orantılı büyür. Gerçek dil modellerinde genişlik binlerle ölçülür. Özetle: LoRA W'yi dondurur, B ve A adlı iki ince matrisi eğitir ve neredeyse yalnızca bunları saklar.",
      task: "Genişliklere 4096'yı ekleyin.",
    },
  },
  settings: {
    rateFactor: ["Rank 1'in oran çarpanı", "Yalnızca oran karşılaştırmasında rank 1'in öğrenme oranıyla çarpılır"],
  },
  tables: {
    merged: "W′ içindeki bir ağırlığın epoklara göre değeri",
    matrixCounts: "Bir matristeki ve adaptöründeki ağırlık sayısı",
    rates: "İki öğrenme oranıyla rank 1",
  },
  columns: {
    learningRate: "Öğrenme oranı",
    effectiveAlpha: "α",
    firstInput: "Gösterilen ilk sütun",
    cellIndex: "Hücre",
    frozenWeight: "W",
    factorProduct: "BA",
    mergedWeight: "W′",
    mergedWeights: "W′ matrisinin tamamı",
    changedCells: "Değişen hücre",
    outputSize: "Satır (d)",
    inputSize: "Sütun (k)",
  },
  figures: {
    mergedFigure: "Bir katman ve adaptörü",
    matrixCountsFigure: "Matris ve adaptörü; her çift kendi içinde ölçekli",
    ratesFigure: "Her koşumun hedef doğruluğu",
    forgettingFigure: "İnce ayar boyunca iki doğruluk",
  },
  findings: {
    baseAccuracy: (args) =>
      `Taban modelin ${args.isMean ? "ortalama " : ""}doğruluğu genel alanda ${args.reference}, hedef alanda ${args.value}. Rastgele bir tahmin ${args.share} olasılıkla tutardı.`,
    liveAccuracy: (args) =>
      `${args.count} ağırlık eğitildi (modelin boyutuna oranı: ${args.share}). Hedef doğruluğu ${args.reference} iken ${args.value} oldu. Dondurulmuş ağırlıkların ne sayısı ne de değeri değişir.`,
    liveForgets: (args) => `Bu model unuttu: genel doğruluğu ${args.reference} iken ${args.value} oldu.`,
    liveRemembers: (args) =>
      `Bu modelde kayda değer bir unutma yok: genel doğruluğu önce ${args.reference}, şimdi ${args.value}.`,
    mergedChange: (args) =>
      `Burada B ile A'da toplam ${args.formatNumber(args.finding.value)} ağırlık var; W hiç eğitilmedi. Son epokta, gösterilen ${args.outOf} hücrenin ${args.count} tanesinde W′ ile W birbirinden farklı.`,
    matrixShare: (args) =>
      `Rank ${args.count} iken adaptörün matrise oranı bizim gömme matrisimizde ${args.formatPercent(args.finding.reference)}, ${args.names[0]} modelinin bu matrisinde ${args.share}.`,
    widestShare: (args) =>
      `Genişlik ${args.count} olunca tam güncelleme ${args.formatNumber(args.finding.reference)}, LoRA ise ${args.formatNumber(args.finding.value)} ağırlık eğitir. Bunun modele oranı ${args.share}.`,
    rankOneBesideFull: (args) =>
      `${formatRunScope(args)} rank 1'in doğruluğu ${args.value}, tam güncellemeninki ${args.reference}.`,
    rateHelps: (args) =>
      `${formatRunScope(args)} rank 1'in doğruluğu ${args.reference} iken ${args.value} oldu; üstelik tek bir ağırlık bile eklemeden.`,
    rateHurts: (args) =>
      `${formatRunScope(args)} bu oran daha kötü: rank 1'in doğruluğu ${args.reference} iken ${args.value} oldu.`,
    rateMattersLittle: (args) =>
      `${formatRunScope(args)} bu oran pek fark yaratmıyor: rank 1'in doğruluğu ${args.reference} iken ${args.value} oldu.`,
    rateClosesGap: (args) =>
      `Yalnızca öğrenme oranını değiştirmek, tam güncellemeyle (${args.reference}) aradaki farkı ${args.share} azalttı.`,
    rateDiverges: (args) => `Bu oranda rank 1, ${args.outOf} koşumun ${args.count} tanesinde ıraksadı.`,
  },
  adaptationLesson: {
    restoreLora: "LoRA'ya geri dön",
    needsLora: "Bu yöntemde adaptör yok.",
    shownColumns: (shown: string, total: string) => `${total} sütundan ${shown} tanesi`,
    markedCell: "Çerçeveli hücre:",
    frozen: "dondurulmuş",
    trained: "eğitilen",
    merged: "sonuç",
    embedding: "Bizim gömme matrisi",
    attentionMatrix: "bir dikkat matrisi",
    rankOneRate: "Öğrenme oranı",
    rateRow: (series: string, rate: string) => `${series}, oran ${rate}`,
    yourRate: "Seçtiğiniz oran burada görünecek",
    mean: (value: string) => `ortalama ${value}`,
    divergedCount: (count: string) => `${count} ıraksama`,
  },
} satisfies MessageModule;
