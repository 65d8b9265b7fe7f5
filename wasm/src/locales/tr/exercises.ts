import { formatNumber } from "../../util/numbers.ts";
import { formatExcerpt } from "../../util/text.ts";
import type { CoreMessages, ExerciseProblems } from "../catalog.ts";
import { marks } from "./problems.ts";

export const exercises: CoreMessages["gradebook"] = {
  student: "Öğrenci",
  name: "Ad soyad",
  question: (number) => `${number}. soru`,
  openFigure: "Şekli aç",
  figureList: "Çeşitlemelere göre şekiller",
  figureListHint: (variant) => `Şekilleriniz “Çeşitlemelere göre şekiller” listesinde, ${variant}. sırada.`,
  numberFormatHint: "Sayıları yüzde işareti ve binlik ayracı olmadan yazın.",
};

const flaws = {
  missing: "okuduğu bir hücre yok, birden çok satıra uyuyor ya da ıraksadı",
  tie: "birden çok yanıtı var ya da bir yanlış, doğru yanıtı veriyor",
  unmet: "hedefi ya da koşulları sağlanmıyor veya hedef baştan sağlanıyor",
};

export const exerciseProblems: ExerciseProblems = {
  unknownSheet: (p) =>
    `"${p.given}" adında bir çalışma kâğıdı yok. ${p.allowed.join(" ya da ")} yazın veya bir dosya verin.`,
  sheetNotJson: (p) => `Çalışma kâğıdı geçerli bir JSON değil: ${p.reason}`,
  notASheet: () => "Bu bir çalışma kâğıdı değil: weightlabSheet alanı yok.",
  sheetVersion: (p) => `Bu kâğıdın biçimi ${p.given}; bu weightlab'ın okuduğu biçim ${p.limit}.`,
  sheetShape: (p) => `Kâğıtta ${p.path} için beklenen: ${p.expected}; verilen: ${p.given}.`,
  sheetLacks: (p) => `Kâğıtta ${p.path} eksik.`,
  sheetExtra: (p) => `Kâğıtta bilinmeyen bir alan var: ${p.path}.`,
  sheetRepeats: (p) => `Kâğıtta ${p.path}, önceki bir soruyla aynı kimliği (id) taşıyor.`,
  sheetName: (p) =>
    `Kâğıtta ${p.path} içinde "${p.given}" geçiyor. Olabilecekler: ${p.allowed.map(formatExcerpt).join(", ")}.`,
  questionSettings: (p, _, explain) => `"${p.id}" sorusu: ${explain(p.cause)}`,
  questionTooLong: (p) =>
    `"${p.id}" sorusu bir öğrenci için ${p.limit} saniyeden uzun sürüyor. Koşum sayısını azaltın.`,
  noVariant: (p) =>
    `"${p.id}" sorusunun ${p.student} için ${p.limit} denemede sağlam bir çeşitlemesi bulunamadı: ${flaws[p.flaw]}.`,
  studentCount: (p) =>
    `Sınıf listesinde en az 1, en çok ${formatNumber(p.limit, marks)} öğrenci olmalı; numaraları rakam içermeli.`,
  noStudentId: (p) =>
    `Sınıf listesinin ${p.line}. satırında tek bir öğrenci numarası yok: "${p.given}". Düzeltin ya da silin.`,
  shortenedId: (p) =>
    `Sınıf listesinin ${p.line}. satırında ${p.given} yazıyor: tablo programı numarayı kısaltmış. O sütunu metin olarak biçimlendirip yeniden kaydedin.`,
  badAddress: (p) => `"${p.given}" bir web adresi değil. Adres https:// ya da http:// ile başlamalı.`,
};
