/** The entries that have these paths, in that order. */
export function entriesAt<Entry extends { path: string }>(
  entries: Entry[],
  paths: string[] = [],
) {
  return paths.flatMap((path) => entries.filter((e) => e.path === path));
}
