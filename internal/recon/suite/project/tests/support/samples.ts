import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import path from 'node:path';

let latest = 0;

/** Ten digits that no earlier record has, so that the tests can run again and again. */
export function newStamp(): string {
  latest = Math.max(latest + 1, Date.now());
  return String(latest).slice(-10);
}

/** Spells digits as letters, for a field that takes no digits. */
export function inLetters(digits: string): string {
  return digits.replace(/\d/g, (digit) => 'bcdfghjkmn'.charAt(Number(digit)));
}

/** A password for an account that nobody is meant to use. */
export function newPassword(): string {
  return `Rc7!${randomUUID().slice(0, 12)}x`;
}

/** A date as YYYY-MM-DD. */
export function daysFromNow(days: number): string {
  const day = new Date();
  day.setDate(day.getDate() + days);
  return day.toLocaleDateString('sv');
}

const mediaTypes: Record<string, string> = {
  '.csv': 'text/csv',
  '.jpg': 'image/jpeg',
  '.pdf': 'application/pdf',
  '.png': 'image/png',
};

/** A small file of the kind that the name's ending says. The name is added to its end, so that it is no duplicate. */
export function sampleFile(name: string): { name: string; mimeType: string; buffer: Buffer } {
  const extension = path.extname(name) in mediaTypes ? path.extname(name) : '.txt';
  const sample = readFileSync(path.join(__dirname, 'files', `sample${extension}`));
  return { name, mimeType: mediaTypes[extension] ?? 'text/plain', buffer: Buffer.concat([sample, Buffer.from(name)]) };
}
