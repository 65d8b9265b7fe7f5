import type { sections as english } from "../en/sections.ts";

export const sections: typeof english = {
  parts: { lesson: "Ders", answer: "Yanıt", inside: "Modelin içi", experiments: "Deneyler", luck: "Şans mı?" },
  sections: {
    sweep: [
      "Bir ayar başka olsaydı?",
      "Her nokta birçok tohumun ortalamasıdır; dikey çizgisi %95 aralığıdır. Bir noktaya dokununca o ayarlar açılır.",
    ],
    storage: [
      "Her yeni alanın maliyeti ne?",
      "Tam güncelleme her alan için bütün bir model saklar. Diğer yöntemlerde taban model bir kez saklanır; her alan için yalnız eğitilen ağırlıklar eklenir.",
    ],
    mistakes: ["Hangi kayıtlarda yanılıyor?", "Listede, yanlışlar başta olmak üzere en çok 200 farklı kayıt yer alır."],
    sentence: [
      "Bir cümle deneyin",
      "Model yalnız bildiği token'ları görür, sıralarına bakmaz. Yanıtı, en yüksek puanı alan sınıftır.",
    ],
    runs: [
      "Fark gerçek mi, yoksa tohumdan mı?",
      "Bir iki koşum, gerçek bir farkı şanstan ayırmaya yetmez. Çok sayıda tohum, sonuçların ne kadar dağıldığını ve hangi farkların kalıcı olduğunu gösterir.",
    ],
    spread: [
      "Koşumlar ne kadar dağılıyor?",
      "Çubuklar her doğruluk değerindeki koşumları sayar. Bir çubuğa dokununca o koşumlardan biri açılır.",
    ],
    pair: ["Biri öbüründen gerçekten iyi mi?", "Şerit, koşum eklendikçe farkın %95 aralığını gösterir."],
    claims: [
      "Dersteki çıkarımlar geçerli mi?",
      "Bir çıkarım, %95 aralığının tamamı testi geçerse geçerli, hiçbir yeri geçmezse geçersiz sayılır.",
    ],
    tables: ["Tablolar", ""],
  },
  glossary: {
    token: [
      "token",
      "Metnin, modelin işlediği en küçük birimi (derste: parça). Burada sözcükler en çok beş harflik token'lara bölünür ve bilinen her token'ın bir ağırlık satırı vardır.",
    ],
    accuracy: ["doğruluk", "Doğru sınıflandırılan kayıtların oranı (accuracy; derste: isabet)."],
    run: ["koşum", "Deneyin bir tohumla baştan sona yapılması. İlk ikisinin adı A ve B'dir."],
    adapter: [
      "LoRA adaptörü",
      "Dondurulmuş bir matrisin yanına konan iki ince matris, A ve B (low-rank adaptation; derste: düşük ranklı ek). Yalnız bunlar eğitilir ve çarpımları dondurulmuş matrise eklenir.",
    ],
    rank: ["rank", "A ile B'nin ortak boyutu: değişimin en çok kaç bağımsız yön içerebileceği."],
    step: ["ızgara ve adım", "Izgara izin verilen değerlerdir; adım, komşu iki değer arasındaki uzaklıktır."],
    state: [
      "KV önbelleği",
      "Bir transformer'ın, süren her isteğin token'ları için sakladığı anahtar ve değer vektörleri (KV cache; derste: ara durum).",
    ],
    interval: [
      "%95 aralığı",
      "Tek tek koşumların nereye düştüğünü değil, ortalamanın ne kadar iyi bilindiğini gösterir. Henüz görülmemiş seyrek bir kötü koşuma da pay bırakır.",
    ],
    paired: [
      "çift",
      "Karşılaştırılan iki kurulumun aynı tohumla alınan sonuçları. Biri ıraksarsa çift hesaba katılmaz.",
    ],
  },
  figures: {
    sweepFigure: "Bir ayara göre doğruluk",
    confusionFigure: "Karışıklık matrisi",
    sentenceList: "Bir cümle deneyin",
    distributionFigure: "Bütün koşumların doğruluğu",
    narrowingFigure: "Koşum eklendikçe fark",
    claimsList: "Dersteki çıkarımlar",
  },
  shortMethods: { none: "Yok", full: "Tam", frozen: "Dondurma", lora: "LoRA" },
  sweep: {
    noSetting: "(yok)",
    empty: "Bir soruya dokunun ya da bir ayar seçin.",
    divergedLegend: "Iraksayan koşumların payı",
    open: "Şu değerle aç:",
  },
  sentence: {
    example: "Sayaç ARIZASI!",
    empty: "Token'larını ve her modelin yanıtını görmek için bir cümle yazın.",
    examples: "Örneğin “sayaç arızası” ya da “fatura yüksek”.",
    legend: "Dolu token'ları model biliyor; kesik çizgilileri yok sayıyor.",
    known: "biliniyor",
    unknown: "bilinmiyor",
    noKnownTokens: "Model bu token'ların hiçbirini bilmiyor; bu yüzden bir yanıtı yok.",
    tie: (answer) => `eşitlik (alfabede ilk: ${answer})`,
  },
  variance: {
    runSeeds: (runs) => `${runs} tohumla çalıştır`,
    meanLegend: "Ortalama ve %95 aralığı",
    lessonLegend: "Dersin koşumları",
    divergedCount: (count) => `${count} ıraksadı`,
    openRun: "Bir koşumunu aç",
    worst: "En kötü",
    best: "En iyi",
    diverged: "Iraksayan",
    noInterval: "Aralık için yeterince bitmiş koşum yok.",
    fixRecords: "Dersteki gibi her koşumda aynı kayıtları kullan",
  },
  claims: {
    above: (bound) => `${bound} değerini aşmalı.`,
    below: (bound) => `en çok ${bound} olmalı.`,
    within: (bound) => `±${bound} içinde kalmalı.`,
    measured: (runs, mean, low, high, share) =>
      `${runs} koşumda: ${mean} (${low} ile ${high}); testi geçen koşumların oranı ${share}.`,
  },
};
