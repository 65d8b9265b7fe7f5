import type { cli as english } from "../en/cli.ts";

const formatLanguages = ([defaultCode, ...otherCodes]: readonly string[]) =>
  [`${defaultCode} (varsayılan)`, ...otherCodes].join(" ya da ");

const rosterFlags = {
  "id-column": "Sınıf listesinin numara sütunu: başlığı ya da 1'den başlayan sırası; yalnızca belli değilse gerekir",
  "name-columns": "Bulunanlar doğru değilse ad sütunları, virgülle ayrılmış",
};

export const cli: typeof english = {
  description: "weightlab laboratuvarlarının tablolarını hesaplar.",
  usage:
    "Kullanım: weightlab LAB [--ayar DEĞER]... [seçenekler]\n          weightlab weights [DOSYA... | DİZİN] [seçenekler]\n          weightlab exercises KÂĞIT [seçenekler]\n          weightlab assignment create|add|key|grade|feedback ...",
  labs: "Laboratuvarlar",
  labHelp: "weightlab LAB --help, o laboratuvarın ayarlarını ve tablolarını listeler; --version sürümü yazar.",
  settings: "Ayarlar (listeler virgülle ayrılır)",
  options: "Seçenekler",
  tables: "Tablolar (* işaretliler varsayılan olarak basılır)",
  defaultValue: (value, isDerived) =>
    `varsayılan ${value}${isDerived ? "; başka ayarlara ya da veriye göre değişebilir" : ""}`,
  seeHelp: (command) => `Bakınız: ${command}`,
  missingValue: (flag) => `${flag} bir değer ister.`,
  unexpectedArgument: (argument) =>
    `Beklenmeyen argüman: "${argument}". Dosya --data ile verilir; listeler boşluksuz yazılır: 1,2,3.`,
  unknownFlag: (flag, knownFlags) => `Burada ${flag} adında bir ayar ya da seçenek yok. Olanlar: ${knownFlags}.`,
  noRows: (table) => `Bu ayarlarla ${table} tablosunda satır yok.`,
  skippedRows: (rowCount, reason, lines) => `Kullanılmayan satır sayısı: ${rowCount}. ${reason}. Satırlar: ${lines}`,
  requiresFlag: (flag, other) => `${flag} yalnız ${other} ile kullanılır.`,
  rosterSummary: (count, skipped) => `${count} öğrenci.${skipped && ` Atlanan satırlar: ${skipped}`}`,
  firstStudent: (student, idColumn) => `İlk öğrenci: ${student} (numaralar ${idColumn}. sütundan)`,
  rosterRequired: "Bu biçim bir sınıf listesi ister: --seeds-file DOSYA ya da numaralarla --seeds verin.",
  zipToTerminal: "SCORM paketi bir zip dosyasıdır. Çıktıyı dosyaya yönlendirin: > kagit.zip",
  exercisesUsage:
    "Kullanım: weightlab exercises KÂĞIT [seçenekler]\nKÂĞIT: adaptation, quantization ya da bir çalışma kâğıdı dosyası. Sonuç standart çıktıya yazılır.",
  exerciseFlags: {
    format: "csv (anahtar; varsayılan), json, moodle (soru bankası) ya da scorm (zip; sınıf listesi istemez)",
    "seeds-file": "Sınıf listesi: öğrenci numaraları, istenirse adlarla; - standart girdiyi okur",
    ...rosterFlags,
    seeds: "Virgülle ayrılmış öğrenci numaraları",
    address: "moodle için weightlab.html dosyasının adresi. Verilmezse banka bir kopyasını içerir",
    encoding: "Sınıf listesinin kodlaması, örneğin windows-1254; varsayılan UTF-8",
    lang: formatLanguages,
    workers: "İş parçacığı sayısı; varsayılan olarak uzun işler bütün çekirdekleri kullanır",
  },
  conflictingFlags: (flag, other) => `${flag}, ${other} ile birlikte kullanılamaz.`,
  assignment: {
    usage: `Kullanım: weightlab assignment create KÂĞIT --roster DOSYA --output-directory DİZİN
          weightlab assignment add ÖDEV --roster DOSYA --output-directory DİZİN
          weightlab assignment key ÖDEV
          weightlab assignment grade ÖDEV DOSYA...
          weightlab assignment feedback ÖDEV DOSYA... --output-directory DİZİN
KÂĞIT: adaptation, quantization ya da bir çalışma kâğıdı dosyası. ÖDEV: create ile yazılan assignment.json.
Teslimleri içeren DOSYA metin, HTML, CSV, zip ya da dizin olabilir; - standart girdiyi okur.`,
    flagRequired: (flag) => `Bu komut ${flag} ister.`,
    filesRequired: "Ödev dosyasından sonra teslimleri içeren dosyaları verin.",
    invalidChoice: (choice) =>
      `--choose "${choice}" hiçbir teslimi göstermiyor. ÖĞRENCİ=SIRA seçeneklerini görmek için --choose olmadan notlandırın.`,
    created: (studentCount, assignmentPath, pagePath) =>
      `Ödevde ${studentCount} öğrenci var.\nSaklayın, paylaşmayın: ${assignmentPath}\nBütün öğrencilere verin: ${pagePath}`,
    feedbackWritten: (count) => `${count} geri bildirim dosyası yazıldı.`,
  },
  assignmentFlags: {
    roster: "create ve add için sınıf listesi; - standart girdiyi okur",
    ...rosterFlags,
    "output-directory": "create, add ve feedback buraya yazar. Hiçbir dosyanın üzerine yazılmaz",
    format: "key için csv (varsayılan) ya da json; grade için text (varsayılan), csv ya da json",
    choose: "Öğrencinin farklı teslimlerinden hangisinin sayılacağı: virgülle ayrılmış ÖĞRENCİ=SIRA",
    encoding: "Sınıf listesinin kodlaması, örneğin windows-1254; varsayılan UTF-8",
    lang: formatLanguages,
    workers: "İş parçacığı sayısı; varsayılan olarak uzun işler bütün çekirdekleri kullanır",
  },
  conflictsWithSeeds: (flag) => `${flag}, tohum listesiyle birlikte kullanılamaz.`,
  adapterWritten: (rank, paths) => `Adaptör, rank ${rank} ile şuraya yazıldı: ${paths.join(" ve ")}.`,
  timeRemaining: (seconds) => `yaklaşık ${seconds} sn kaldı`,
  flags: {
    format: "text (varsayılan), markdown, csv ya da json",
    lang: formatLanguages,
    tables: "Basılacak tablolar",
    workers: "İş parçacığı sayısı; varsayılan olarak uzun işler bütün çekirdekleri kullanır",
    data: "Kendi etiketli metinlerinizi içeren CSV, TSV, JSON ya da JSON Lines dosyası; - standart girdiyi okur",
    encoding: "Veri dosyasının kodlaması, örneğin windows-1254; varsayılan UTF-8",
    columns:
      "Sütunlar, adıyla ya da 1'den başlayan numarasıyla: text=ileti,label=2. domain= bir sütunu dışarıda bırakır",
    "model-config": "sizing için: modelin boyutlarını veren Hugging Face config.json dosyası; - standart girdiyi okur",
    script: "sizing için: full, lora ya da qlora. Tabloların yerine Python eğitim betiğini yazar",
    "no-header": "Dosyanın ilk satırı da veridir",
    base: "Alan sütununda, ön eğitim satırlarını gösteren değer",
    target: "Alan sütununda, ince ayar satırlarını gösteren değer",
    "truncate-rank": "weights için: adaptörün bu ranktaki, PEFT ile yüklenebilen bir kopyasını yazar",
    "output-directory": "--truncate-rank çıktısının yazılacağı dizin. Oradaki hiçbir dosyanın üzerine yazılmaz",
    seeds: "Bu öğrenci numaralarının her biri için bir satırlık yanıt anahtarı basar; varsayılan biçim CSV",
    "seeds-file": "Aynısı, dosyadaki sınıf listesi için; - standart girdiyi okur",
    ...rosterFlags,
  },
};
