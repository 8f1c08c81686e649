// Records are drawn in the browser, so these may use its language and clock.

const locale = () => document.documentElement.lang || undefined;

type Maybe<Value> = Value | null | undefined;

export function formatNumber(value: Maybe<number>, decimals = 0) {
  return value?.toLocaleString(locale(), { minimumFractionDigits: decimals });
}

export function formatCents(cents: Maybe<number>) {
  return formatNumber(cents && cents / 100, 2);
}

export function formatStars(rating: Maybe<number>) {
  return "★".repeat(Math.min(Math.max(rating ?? 0, 0), 5)).padEnd(5, "☆");
}

export function formatDate(date: Maybe<string>) {
  const options = { dateStyle: "long", timeZone: "UTC" } as const;
  return date ? new Date(date).toLocaleDateString(locale(), options) : "";
}

const units = [
  ["year", 31_536_000],
  ["month", 2_592_000],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;

/** Says "3 days ago". */
export function formatAgo(date: Maybe<string>) {
  if (!date) return "";
  const seconds = (Date.parse(date) - Date.now()) / 1000;
  const fits = units.find(([, length]) => Math.abs(seconds) >= length);
  const [unit, length] = fits ?? ["second", 1];
  const words = new Intl.RelativeTimeFormat(locale());
  return words.format(Math.trunc(seconds / length), unit);
}

/** The text for one of an enum's values. */
export function pick(value: Maybe<string>, texts: Record<string, string>) {
  return texts[value ?? ""] ?? "";
}
