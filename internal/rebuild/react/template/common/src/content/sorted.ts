type Listed = { path: string; date?: string; order?: number };

/** Reads 2027-01-31, 2027.1.31 and 2027年1月31日 alike. */
function dayOf({ date = "" }: Listed) {
  const parts = /(\d{4})\D{1,3}(\d\d?)\D{1,3}(\d\d?)/.exec(date) ?? [];
  return parts.slice(1).reduce((day, part) => day * 100 + Number(part), 0);
}

/** The newest first, then by `order`, then by path. */
export function sorted<Entry extends Listed>(
  entries: Entry[] | Record<string, Entry>,
) {
  const last = Number.MAX_SAFE_INTEGER;
  return Object.values(entries).sort(
    (a, b) =>
      dayOf(b) - dayOf(a) ||
      (a.order ?? last) - (b.order ?? last) ||
      (a.path < b.path ? -1 : 1),
  );
}
