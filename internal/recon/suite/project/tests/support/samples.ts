import { randomUUID } from 'node:crypto';

let latest = 0;

/** Ten digits that no earlier record has, so that the tests can run again and again. */
export function newStamp(): string {
  latest = Math.max(latest + 1, Date.now());
  return String(latest).slice(-10);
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

/** A picture of one pixel, or a text file, as the name's ending says. */
export function sampleFile(name: string): { name: string; mimeType: string; buffer: Buffer } {
  const pixel = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';
  return name.endsWith('.png')
    ? { name, mimeType: 'image/png', buffer: Buffer.from(pixel, 'base64') }
    : { name, mimeType: 'text/plain', buffer: Buffer.from(name) };
}
