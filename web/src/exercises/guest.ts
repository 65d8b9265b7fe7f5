import type { MessageCatalog } from "#wasm/locales";

/** The id of whoever practises without a student number. It seeds their variants and keys their stored attempt. */
export const guestId = "(guest)";

export const formatStudentId = (studentId: string, messages: MessageCatalog): string =>
  studentId === guestId ? messages.exercise.guest : studentId;
