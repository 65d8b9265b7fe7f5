import { formatWithUnit } from "../../schema/setting-parser.ts";
import { formatNumber } from "../../util/numbers.ts";
import { formatExcerpt } from "../../util/text.ts";
import type { ProblemMessages } from "../message-types.ts";
import { numberSymbols } from "./formats.ts";
import { tables } from "./tables.ts";
import { weightProblems } from "./weight-problems.ts";

const formatValue = (value: number) => formatNumber(value, numberSymbols);
const formatExcerpts = (items: readonly string[]) => items.map(formatExcerpt).join(", ");
const roleNames: Record<string, string> = { text: "metin", label: "etiket", domain: "alan", split: "bölüm" };
const formatRole = (name: string) => (Object.hasOwn(roleNames, name) ? `${roleNames[name]} (${name})` : name);

const flawDescriptions = {
  missing: "okuduğu bir hücre yok, birden çok satıra uyuyor ya da ıraksadı",
  tie: "birden çok yanıtı var ya da bir yanlış, doğru yanıtı veriyor",
  unmet: "hedefi ya da koşulları sağlanmıyor veya hedef baştan sağlanıyor",
};

const formatAllowedValues: ProblemMessages["formatAllowedValues"] = (
  { type, min, max, choices, maxItems, unit },
  formatter,
) => {
  if (type === "text") return `en çok ${formatValue(max)} baytlık bir metin`;
  if (type === "choice")
    return `${formatExcerpts(choices.filter(Boolean))} seçeneklerinden ${maxItems ? "biri ya da birkaçı" : "biri"}`;
  const formatLimit = (value: number) => (Number.isInteger(value) ? formatter.formatNumber(value) : formatValue(value));
  const range = `${formatLimit(min)} ile ${formatWithUnit(max, unit) ?? formatLimit(max)} arasında`;
  if (maxItems && type === "real") return `en çok ${maxItems} sayıdan oluşan bir liste (örneğin 0,02; 0,04; 0,08)`;
  if (maxItems) return `${range} tam sayılardan oluşan bir liste (örneğin 1,2,8; en az bir, en çok ${maxItems} sayı)`;
  const example = {
    none: "",
    count: " (örneğin 7B ya da 7 milyar)",
    bits: " (örneğin 24 GB; birimsiz sayı bit demektir)",
  }[unit];
  return unit === "none" ? `${range} bir ${type === "integer" ? "tam " : ""}sayı` : `${range} bir büyüklük${example}`;
};

const problemFormatters: ProblemMessages["problems"] = {
  unknownLab: (problem) =>
    `${problem.given} adında bir laboratuvar yok. Laboratuvarlar: ${formatExcerpts(problem.allowed)}.`,
  unknownTable: (problem) =>
    `Bu laboratuvarda ${problem.given} adında bir tablo yok. Tablolar: ${formatExcerpts(problem.allowed)}.`,
  unknownSetting: (problem) =>
    `Bu laboratuvarda "${problem.given}" adında bir ayar yok. Ayarlar: ${formatExcerpts(problem.allowed)}.`,
  unknownOption: (problem) =>
    `${problem.given} adında bir seçenek yok. Seçenekler: ${formatExcerpts(problem.allowed)}.`,
  badValue: (problem, formatter) =>
    `${formatter.formatName(problem.setting.name)}, ${formatAllowedValues(problem.setting, formatter)} olmalı; verilen: ${problem.given}.`,
  badChoice: (problem) =>
    `${problem.name}, ${formatExcerpts(problem.allowed)} seçeneklerinden biri olmalı; verilen: ${problem.given}.`,
  badArgument: (problem) => `${problem.name}, ${problem.expected} türünde olmalı.`,
  needsOwnData: (problem, formatter) => `${formatter.formatName(problem.name)} yalnız kendi verinizle kullanılır.`,
  needsLessonRecords: (problem, formatter) =>
    `${formatter.formatName(problem.name)} yalnız dersin kayıtlarıyla kullanılır, kendi verinizle değil.`,
  fileHasSplit: (problem, formatter) =>
    `Bu dosyanın kendi bölüm sütunu olduğu için ${formatter.formatName(problem.name)} kullanılamaz.`,
  emptyRange: (_, formatter) =>
    `${formatter.formatName("rangeLow")}, ${formatter.formatName("rangeHigh")} değerinden küçük olmalı.`,
  tooMuchMemory: (problem, formatter) =>
    `Bu ayarlar yaklaşık ${formatValue(Math.ceil(problem.amount / 1e6))} MB bellek ister; sınır ${formatValue(problem.limit / 1e6)} MB. Şunlardan birini küçültün: ${problem.names.map(formatter.formatName).join(", ")}.`,
  notFinite: (problem) => `${problem.amount} dizinindeki değer NaN ya da sonsuz; yalnız sonlu değerler nicemlenebilir.`,
  tooLargeForFormat: (problem) =>
    `${problem.amount} dizininden başlayan değerler ${problem.format} için çok büyük: sakladığı yarım duyarlıklı sayı en çok 65.504 olabilir.`,
  tooManyValues: (problem) => `Bir kerede en çok ${formatValue(problem.limit)} değer nicemlenebilir.`,
  seedCount: (problem) => `Yanıt anahtarı için en az 1, en çok ${formatValue(problem.limit)} tohum gerekir.`,
  keyTooLong: (problem) =>
    `Bu yanıt anahtarı toplam ${formatValue(problem.amount)} koşum gerektiriyor; sınır ${formatValue(problem.limit)}.`,
  labTakesNoData: (problem) => `${problem.lab} laboratuvarı veri almaz; adaptation ya da compression kullanın.`,
  oneDomain: () =>
    "İnce ayar iki alan ister, bu dosyada ise tek alan var. base ve target değerlerini taşıyan bir alan sütunu ekleyin ya da sıkıştırma (compression) laboratuvarını kullanın.",
  fileTooLarge: (problem) => `Dosya ${problem.limit / 1e6} MB sınırını aşıyor.`,
  tooManyRows: (problem) => `Dosya ${formatValue(problem.limit)} satır sınırını aşıyor.`,
  tooManyLabels: (problem) =>
    `Dosya ${formatValue(problem.limit)} etiket sınırını aşıyor. Etiket olarak doğru sütun mu kullanılıyor?`,
  tooManyColumns: (problem) => `Dosya ${formatValue(problem.limit)} sütun sınırını aşıyor.`,
  tooManyLines: (problem) => `Dosya, boş satırlarla birlikte ${formatValue(problem.limit)} satır sınırını aşıyor.`,
  rowTooLong: (problem) =>
    `Satır ${problem.line}: burada başlayan kayıt ${formatValue(problem.limit)} karakter sınırını aşıyor.`,
  jsonTooDeep: (problem) => `Satır ${problem.line}: JSON en çok ${problem.limit} düzey iç içe olabilir.`,
  badJson: (problem) =>
    `Satır ${problem.line}: burada ya da burada başlayan kayıtta JSON geçersiz. Eksik ya da fazla bir virgül, tırnak ya da parantez olabilir.`,
  notJsonRecords: (problem) =>
    `Satır ${problem.line}: aynı yapıda kayıtlar bekleniyordu; örneğin [{"text": …, "label": …}, …] ya da {"train": [kayıtlar], "test": [kayıtlar]}.`,
  workbook: () => "Bu bir çalışma kitabı ya da zip arşivi. Tablo programınızda açıp CSV UTF-8 olarak kaydedin.",
  badEncoding: (problem) =>
    `Dosya ${problem.encoding.toUpperCase()} metni değil. CSV UTF-8 olarak kaydedin ya da kodlamasını seçin: Excel, Türkçede windows-1254, batı dillerinde windows-1252 ile yazar.`,
  unknownEncoding: (problem) =>
    `"${problem.encoding}" bilinen bir kodlama değil. utf-8, windows-1254 ya da utf-16le deneyin.`,
  noRows: () =>
    "Dosyada veri satırı yok. Metin ve etiket sütunlarını adlandıran bir başlık, altında da satırlar olmalı.",
  missingColumn: (problem) =>
    `Satır ${problem.line}: başlıkta ${formatRole(problem.name)} sütunu yok. Bulunanlar: ${formatExcerpts(problem.header)}. Bir sütunun adını değiştirin ya da hangisinin kullanılacağını seçin.`,
  repeatedColumn: (problem) =>
    `Satır ${problem.line}: ${formatRole(problem.name)} olabilecek birden çok sütun var. Birinin adını değiştirin ya da hangisinin kullanılacağını seçin.`,
  brokenQuote: (problem) =>
    `Satır ${problem.line}: bir tırnak hiç kapanmıyor ya da yanlış yerde kapanıyor. Hücrenin tamamını tırnağa alın, içindeki tırnak işaretini de iki kez yazın.`,
  extraCells: (problem) =>
    `Satır ${problem.line}: ${problem.found} hücre var, başlıkta ise ${problem.expected}. İçinde ayraç geçen metni tırnak içine alın.`,
  notText: () => "Bu bir metin dosyası değil. Dosya CSV, TSV, JSON ya da JSON Lines olmalı.",
  noSeparator: () => "Sütun ayracı bulunamadı. Her metni etiketinden virgül, noktalı virgül ya da sekmeyle ayırın.",
  notJsonLines: (problem) =>
    `Satır ${problem.line} tek ve tam bir JSON nesnesi değil. JSON Lines'ta her satırda bir nesne olur.`,
  sameColumn: () => "Metin ve etiket ayrı sütunlardan gelmeli.",
  needsColumnNumbers: () => "Başlıksız bir dosyada sütunlar numarayla verilmeli; örneğin text=2,label=1.",
  headerIsRow: (problem) =>
    `Satır ${problem.line} başlık sayıldı ama bir veri satırına benziyor. Dosyanın başlıksız olduğunu belirtin.`,
  allSetAside: (problem) =>
    `Kullanılabilecek satır yok. ${tables.terms[problem.reason as "noText"]}: satır ${problem.lines}.`,
  noSplitWords: (problem) =>
    `Bölüm sütununda ne train ne test geçiyor; bulunanlar: ${formatExcerpts(problem.values)}. Değerleri değiştirin ya da o sütunu kullanmayın.`,
  noDomainColumn: () => "Taban ya da hedef belirtilmiş ama alan sütunu yok. Bir sütun seçin.",
  whichDomain: (problem) =>
    `Alan sütununda bulunanlar: ${formatExcerpts(problem.values)}. Hangisinin taban, hangisinin hedef olduğunu belirtin ya da o sütunu kullanmayın.`,
  noSuchDomain: (problem) =>
    `Alanı "${problem.given}" olan satır yok. Sütunda bulunanlar: ${formatExcerpts(problem.values)}.`,
  noWords: (problem) =>
    `${problem.name} alanının hiçbir eğitim metninde sözcük yok. Metin olarak doğru sütun mu seçili?`,
  hiddenTestLabels: (problem) =>
    `${problem.name} alanının hiçbir test satırının etiketi eğitimde geçmiyor (örneğin "${formatExcerpt(problem.names[1] ?? "")}"); doğruluk anlamsız olurdu. Test etiketleri gizliyse o satırları ve bölüm sütununu kaldırın.`,
  badMinimum: (problem, formatter) =>
    `${formatter.formatName(problem.name)}, 0 ile 1 arasında olmalı; -1, nicemlenmemiş modeli izler.`,
  rowAboveHeader: (problem) =>
    `Satır ${problem.line} bir veri satırına benziyor ama başlığın üstünde. Başlığı en üste taşıyın.`,
  secondHeader: (problem) => `Satır ${problem.line}, sütunları başka sırada olan ikinci bir başlık.`,
  oneLabel: (problem) =>
    `Satır ${problem.line} ile satır ${problem.lastLine} arasındaki bütün etiketler "${problem.given}". En az iki etiket gerekir.`,
  noTrainingRows: (problem) => `Bölüm sütunu ${problem.name} alanının hiçbir satırını train olarak işaretlemiyor.`,
  noTestRows: (problem) =>
    `Bölüm sütunu ${problem.name} alanının hiçbir satırını test olarak işaretlemiyor. Birkaçını işaretleyin ya da sütunu kaldırın.`,
  tooFewToSplit: (problem) =>
    `${problem.name} alanında teste ayıracak kadar farklı metin yok: en az bir etiketin iki metni olmalı.`,
  unreadableFile: (problem) => `"${problem.given}" dosyası okunamıyor (${problem.reason}).`,
  workerDied: () =>
    "Bir iş parçacığı işini bitiremeden iki kez durdu; bellek yetmemiş olabilir. Daha küçük ayarlar deneyin.",
  unexpected: (problem) => `weightlab içinde beklenmeyen bir hata oldu: ${problem.reason}`,
  noWebAssembly: () =>
    "weightlab hesaplarını WebAssembly ile yapar; burada WebAssembly engellenmiş ya da çok eski. Güncel bir tarayıcı deneyin; kendi sitenizde 'wasm-unsafe-eval' iznini verin ya da iframe ile gömün.",
  labHasNoSeed: (problem) =>
    `${problem.lab} laboratuvarı yalnız sayım yapar; tohumu olmadığı için yanıt anahtarı da yoktur.`,
  modelConfigNotJson: ({ reason }) => `Bu metin JSON değil. Dosyanın tamamını, { ve } dahil kopyalayın. (${reason})`,
  noModelType: () =>
    "Dosyada model_type yok. adapter, generation ya da tokenizer dosyasını değil, modelin config.json dosyasını kullanın.",
  unknownArchitecture: ({ given, allowed }) =>
    `"${given}" mimarisi desteklenmiyor. Desteklenenler: ${allowed.join(", ")}.`,
  badModelConfigValue: ({ name, given }) => `config.json içindeki ${name} değeri ${given} olamaz.`,
  labTakesNoModelConfig: ({ lab }) => `config.json dosyasını yalnız sizing okur; ${lab} okumaz.`,
  modelAndModelConfig: () => "Hem bir model hem de bir config.json verildi. Yalnız birini verin.",
  notInArchitecture: ({ name }, formatter) =>
    `Bu mimaride ${formatter.formatName(name)} ayarı yok. Varsayılan değerine döndürün ya da başka bir mimari seçin.`,
  tooManyLayers: ({ name, amount, limit }, formatter) =>
    `${formatter.formatName(name)} (${amount}), ${formatter.formatName("layers")} değerinden (${limit}) büyük olamaz.`,
  noAdaptableTarget: (_, formatter) =>
    `Uzmanlara ek takılamaz; ${formatter.formatName("targets")} içinde q, k, v ya da o bulunmalı.`,
  notDivisible: ({ names: [dividend = "", divisor = ""], amount, limit }, formatter) =>
    `${formatter.formatName(dividend)} (${formatValue(amount)}), ${formatter.formatName(divisor)} (${formatValue(limit)}) değerinin tam katı olmalı.`,
  halfASweep: (_, formatter) =>
    `Tarama için hem ${formatter.formatName("sweep")} hem ${formatter.formatName("sweepValues")} verilmeli.`,
  badSweepValue: (problem, formatter) =>
    `${formatter.formatName("sweepValues")} içinde ${formatter.formatNumber(problem.amount)} var; oysa ${formatter.formatName(problem.setting.name)}, ${formatAllowedValues(problem.setting, formatter)} olmalı.`,
  sweepTooLong: (problem) =>
    `Bu tarama bütün değerler için toplam ${formatValue(problem.amount)} koşum ister; sınır ${formatValue(problem.limit)}. Koşumları ya da değerleri azaltın.`,
  keyCannotSweep: () => "Yanıt anahtarı tarama ile birlikte kullanılamaz.",
  unknownSheet: (problem) =>
    `"${problem.given}" adında bir çalışma kâğıdı yok. ${problem.allowed.join(" ya da ")} yazın veya bir dosya verin.`,
  sheetNotJson: (problem) => `Çalışma kâğıdı geçerli bir JSON değil: ${problem.reason}`,
  notASheet: () => "Bu bir çalışma kâğıdı değil: weightlabSheet alanı yok.",
  sheetVersion: (problem) => `Bu kâğıdın biçimi ${problem.given}; bu weightlab'ın okuduğu biçim ${problem.limit}.`,
  sheetShape: (problem) => `Kâğıtta ${problem.path} için beklenen: ${problem.expected}; verilen: ${problem.given}.`,
  sheetLacks: (problem) => `Kâğıtta ${problem.path} eksik.`,
  sheetExtra: (problem) => `Kâğıtta bilinmeyen bir alan var: ${problem.path}.`,
  sheetRepeats: (problem) => `Kâğıtta ${problem.path}, önceki bir soruyla aynı kimliği (id) taşıyor.`,
  sheetName: (problem) =>
    `Kâğıtta ${problem.path} içinde "${problem.given}" geçiyor. Olabilecekler: ${formatExcerpts(problem.allowed)}.`,
  questionSettings: (problem, _, formatCause) => `"${problem.id}" sorusu: ${formatCause(problem.cause)}`,
  questionTooLong: (problem) =>
    `"${problem.id}" sorusu bir öğrenci için ${problem.limit} saniyeden uzun sürüyor. Koşum sayısını azaltın.`,
  noVariant: (problem) =>
    `"${problem.id}" sorusunun ${problem.student} için ${problem.limit} denemede sağlam bir çeşitlemesi bulunamadı: ${flawDescriptions[problem.flaw]}.`,
  studentCount: (problem) =>
    `Sınıf listesinde en az 1, en çok ${formatValue(problem.limit)} öğrenci olmalı; numaraları rakam içermeli.`,
  noStudentId: (problem) =>
    `Sınıf listesinin ${problem.line}. satırında tek bir öğrenci numarası yok: "${problem.given}". Düzeltin ya da silin.`,
  shortenedId: (problem) =>
    `Sınıf listesinin ${problem.line}. satırında ${problem.given} yazıyor: tablo programı numarayı kısaltmış. O sütunu metin olarak biçimlendirip yeniden kaydedin.`,
  duplicateId: (problem) =>
    `Sınıf listesinin ${problem.line}. ve ${problem.lastLine}. satırlarında aynı numara (${problem.given}) iki ayrı ada verilmiş. Büyük-küçük harf ve baştaki sıfırlar numaraları ayırmaz. Birini düzeltin.`,
  whichIdColumn: (problem) =>
    `Öğrenci numaralarının sınıf listesinin hangi sütununda olduğu belli değil. Sütunu seçin. Adaylar: ${problem.values.join("; ")}.`,
  badAddress: (problem) => `"${problem.given}" bir web adresi değil. Adres https:// ya da http:// ile başlamalı.`,
  moodleViewAddress: () =>
    "view.php adresi, Moodle'ın dosyayı saran sayfasıdır; ona verilen bağlantılar ayarlarını yitirir. Dosyanın görünümünü Aç yapın, dosyayı açın ve içinde pluginfile.php geçen adresi kopyalayın.",
  notAnAssignment: () => "Bu, eksiksiz bir assignment.json değil. Ödev oluşturulurken kaydedilen dosyayı verin.",
  assignmentVersion: (problem) => `Bu ödevin biçimi ${problem.given}; bu weightlab ise ${problem.limit}. biçimi okur.`,
  invalidAssignment: (problem) =>
    `Ödev dosyasının şu alanı bozuk: ${problem.path}. Değiştirilmemiş bir kopyasını kullanın.`,
  fileExists: (problem) => `${problem.given} zaten var; üzerine yazılmaz. Başka bir --output-directory verin.`,
  unwritableFile: (problem) => `${problem.given} yazılamadı (${problem.reason}).`,
  ...weightProblems,
};

export const problems: ProblemMessages = { formatAllowedValues, problems: problemFormatters };
