import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { strToU8, zipSync } from "fflate";
import { findSubmissions, readSubmissionFile, serializeSubmission } from "#wasm/assignments";

const text =
  "[weightlab-submission v=1 assignment=0123456789ab student=%C3%96%2F02 q.frozen=61 q.rev=0.08 q.count=5520]";
const submission = {
  assignmentId: "0123456789ab",
  studentId: "Ö/02",
  responses: new Map(Object.entries({ frozen: "61", rev: "0.08", count: "5520" })),
};

const wrapAt = (string, width, separator) => string.match(new RegExp(`.{1,${width}}`, "g")).join(separator);
const getDefects = (items) => items.map(({ defect }) => defect);

test("a submission has its documented text", () => assert.equal(serializeSubmission(submission), text));

for (const [name, wrapped] of Object.entries({
  prose: `Dear teacher, 1 < 2 [see below]: ${text} and 3 > 2 [1]`,
  "a quoted reply": `On Monday <a@b.example> wrote:\r\n> > ${text.replaceAll(" ", "\r\n> > ")}\r\n`,
  "quoted-printable mail": wrapAt(text.replaceAll("=", "=3D"), 17, "=\r\n"),
  "a CSV cell": `time,answer\n2027-01-07,"hello ""x""\n${text}",7\n`,
  "spreadsheet cells": `${text.replaceAll(" ", '",,\n"')},,`,
  HTML: `<p dir="ltr">${text.replaceAll(" ", "&nbsp;<br />").replace("5520", "<span>55</span>20")}</p>`,
  "numeric character references": text.replace(/[[\]=%]/g, (character) => `&#${character.charCodeAt(0)};`),
  "twice-escaped HTML": `&lt;p&gt;${text.replaceAll(" ", "&amp;nbsp;&lt;br&gt;").replace("]", "&amp;#x5D;")}`,
  JSON: JSON.stringify({ answer: text.replaceAll(" ", "\r\n") }),
  Markdown: text.replace(/[[\].-]/g, "\\$&"),
  "invisible characters": text.replaceAll(" ", "\u00a0").replace("5520", "55\u00ad2\u200b0"),
}))
  test(`a submission is found in ${name}`, () => assert.deepEqual(findSubmissions(wrapped), [submission]));

test("any id and responses survive wrapping at any column", () => {
  const valueArbitrary = fc.string({ unit: "grapheme", minLength: 1 });
  const responsesArbitrary = fc.dictionary(fc.stringMatching(/^[A-Za-z][\w-]{0,39}$/), valueArbitrary, { maxKeys: 5 });
  const property = fc.property(valueArbitrary, responsesArbitrary, fc.nat(79), (studentId, responses, width) => {
    const expected = { assignmentId: "0123456789ab", studentId, responses: new Map(Object.entries(responses)) };
    assert.deepEqual(findSubmissions(wrapAt(serializeSubmission(expected), width + 1, "\n> ")), [expected]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a submission that is cut at either end is reported, and does not affect the next one", () => {
  const cutTexts = [
    ...Array.from({ length: text.length - 21 }, (_, index) => text.slice(0, 21 + index)),
    ...Array.from({ length: text.indexOf("q.count") - 1 }, (_, index) => text.slice(2 + index)),
  ];
  for (const cutText of cutTexts) {
    const [first, ...others] = findSubmissions(`1,${cutText},x\n2,${text},y\n`);
    assert.deepEqual([first.defect, others], ["truncated", [submission]], cutText);
  }
});

test("an altered submission is reported with its student", () => {
  for (const [search, replacement, defect] of [
    ["v=1", "v=2", "unsupportedVersion"],
    ["q.rev", "q.frozen", "malformed"],
    ["=61", "=6%1", "malformed"],
    ["q.rev", "mark", "malformed"],
    [" assignment=0123456789ab", "", "malformed"],
  ])
    assert.deepEqual(findSubmissions(text.replace(search, replacement)), [{ defect, studentId: "Ö/02" }]);
});

test("an archive yields an item for each file, including nested archives and office documents", () => {
  const wordXml = `<w:p><w:t xml:space="preserve">${wrapAt(text, 30, "</w:t><w:t>")}</w:t></w:p>`;
  const archive = zipSync({
    "a/onlinetext.html": strToU8(`<p>${text}</p>`),
    "b.zip": zipSync({ "b.txt": Buffer.from(`\ufeff${text}`, "utf16le") }),
    "c.docx": zipSync({ "word/document.xml": strToU8(wordXml), "word/styles.xml": strToU8("<a/>") }),
    "d.txt": Buffer.from(`\xd6dev: ${text}`, "latin1"),
    "e.pdf": strToU8("%PDF-1.7"),
    "f.txt": strToU8(""),
    "__MACOSX/._a": strToU8("x"),
  });
  assert.deepEqual(readSubmissionFile("all.zip", archive), [
    ...["a/onlinetext.html", "b.zip/b.txt", "c.docx", "d.txt"].map((name) => ({
      file: `all.zip/${name}`,
      ...submission,
    })),
    { file: "all.zip/e.pdf", defect: "unreadable", studentId: "" },
    { file: "all.zip/f.txt", defect: "noSubmission", studentId: "" },
  ]);
  assert.deepEqual(getDefects(readSubmissionFile("cut.zip", archive.subarray(0, 200))), ["unreadable"]);
  assert.deepEqual(getDefects(readSubmissionFile("empty.zip", zipSync({}))), ["noSubmission"]);
});

test("an archive whose declared size exceeds the limit is not inflated", () => {
  const archive = Buffer.from(zipSync({ "a.txt": strToU8(text) }, { level: 0 }));
  const uncompressedSizeOffset = archive.indexOf("PK\x01\x02") + 24;
  archive.writeUInt32LE(1e9, uncompressedSizeOffset);
  assert.deepEqual(getDefects(readSubmissionFile("large.zip", archive)), ["tooLarge"]);
});
