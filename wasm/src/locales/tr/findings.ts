import type { findings as english } from "../en/findings.ts";
import type { FindingArguments } from "../message-types.ts";

export const formatMeanPrefix = (args: FindingArguments) => (args.isMean ? "ortalama " : "");
const formatInterval = (args: FindingArguments) =>
  `${args.count} çiftte birinci eksi ikinci, ortalama ${args.formatSigned(args.finding.value)} (%95 aralığı: ${args.formatSigned(args.finding.low)} ile ${args.formatSigned(args.finding.high)} arası).`;

export const findings: typeof english = {
  findings: {
    adaptersForgetMore: (args) =>
      `Burada ${args.others}, tam güncellemeden daha çok unutuyor; büyük modellerde genellikle tersi görülür.`,
    commonestMistake: (args) =>
      `${args.series} için en sık yanlışlardan biri, “${args.names[0]}” yerine “${args.names[1]}” demek (${args.outOf} yanlışın ${args.count} tanesi).`,
    noMistakes: (args) => `${args.series} bu kayıtların hepsini doğru sınıflandırıyor.`,
    inspectedDiverged: (args) => `${args.series} ıraksadığı için yanıt veremiyor.`,
    blewUp: (args) =>
      `${args.series || "Bu model"}, en geç ${args.count}. epokta ıraksadı: adımlar giderek büyüdü ve bir ağırlık milyonu aştı. Doğruluğu ölçülemiyor.`,
    pretrainingBlewUp: (args) =>
      `Ön eğitim${args.finding.count === undefined ? "" : ` en geç ${args.count}. epokta`} ıraksadı: adımlar giderek büyüdü ve bir ağırlık milyonu aştı. İnce ayar yapılacak bir taban model yok.`,
    collapsed: (args) =>
      `${args.series || "Bu model"} çöktü: eğitimin sonunda hedef doğruluğu ${args.value}, genel doğruluğu ${args.reference}. Fazla büyük eğitim güncellemeleri, ağırlıklar sonlu kalsa bile modeli bozabilir.`,
    someDiverged: (args) => `${args.outOf} eğitimin ${args.count} tanesi ıraksadı ve ortalamalara katılmadı.`,
    someCollapsed: (args) =>
      `${args.outOf} eğitimin ${args.count} tanesi çöktü (${args.others}) ve iki alanda da belirgin biçimde geride kaldı.`,
    sweepFailures: (args) =>
      `Iraksayan ya da çöken eğitim sayısı en yüksek değerine ${args.formatNumber(args.finding.value)} için ulaşıyor: ${args.outOf} eğitimin ${args.count} tanesi.`,
    lowerAlpha: (args) =>
      `Alfa / rank oranı ${args.formatNumber(args.finding.reference)} / ${args.formatNumber(args.finding.value)}; bu oran 1'i aşınca adaptörün adımları büyür. Alfayı ranka eşitlemeyi deneyin.`,
    lowerRate: (args) =>
      `${args.formatSetting(args.names[0])} için ${args.formatNumber(args.finding.value)} değerini deneyin.`,
    lowerReplay: (args) =>
      `Tekrarı azaltmak da işe yarayabilir: tekrar her epoku ${args.count} adım uzatıyor ve her adımda eğitim kararsızlaşabilir.`,
    tooFewRuns: (args) =>
      `${args.runs}, gerçek bir farkı şanstan ayırmaya yetmez. Aralık için ${args.bound} koşum gerekir.`,
    widestSpread: (args) =>
      `${args.runs}da hiçbiri ${args.series} kurulumundan daha geniş bir aralığa yayılmıyor: ${args.low} ile ${args.high} arası.`,
    ahead: (args) => `${formatInterval(args)} Aralığa göre ${args.series} önde.`,
    noClearLead: (args) =>
      `${formatInterval(args)} Aralık sıfırı içeriyor; bu koşumlar hangisinin daha iyi olduğunu göstermiyor.`,
    withinTolerance: (args) => `Fark, ${args.bound} toleransının içinde kalıyor.`,
    tooFewPairs: (args) => `Karşılaştırma için ${args.bound} bitmiş çift gerekir; şu an ${args.count} çift var.`,
    nothingToCompare: () => "İki kurulum aynı; karşılaştırılacak bir şey yok.",
    lowestRankPeak: (args) =>
      `${args.series}, bu öğrenme oranları içinde en yüksek ${formatMeanPrefix(args)}hedef doğruluğuna ${args.formatNumber(args.finding.value)} ile ulaşıyor: ${args.high}. Tam güncellemenin en iyisi ${args.reference}.`,
    sweepMoves: (args) =>
      `${args.formatSetting(args.names[0])} değişince ${formatMeanPrefix(args)}doğruluk (${args.formatTerm(args.names[1])}) en çok ${args.rival} için değişiyor: ${args.formatNumber(args.finding.reference)} değerinde ${args.low}, ${args.formatNumber(args.finding.value)} değerinde ${args.high}${args.series === args.rival ? "" : ` (${args.series})`}.`,
    sweepClear: () => "Bu iki değerdeki %95 aralıkları örtüşmüyor.",
    sweepUnsure: () => "Bu iki değerdeki aralıklar örtüşüyor ya da daha çok koşum istiyor; sonuç şans eseri olabilir.",
    sweepFlat: (args) =>
      `Bu değerlerde hiçbir ${formatMeanPrefix(args)}doğruluk (${args.formatTerm(args.names[1])}) ${args.bound} değerinden fazla değişmiyor.`,
    sweepDiverged: (args) =>
      `En sık ıraksama ${args.formatNumber(args.finding.value)} değerinde, ${args.series} için görülüyor: ${args.outOf} koşumun ${args.count} tanesi. Iraksayan koşumlar ortalamalara katılmıyor.`,
  },
};
