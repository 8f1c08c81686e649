import {
  filesOf,
  marked,
  type Name,
  readEntry,
} from "../../scripts/entries.ts";

/** A collection's entries, with their bodies as HTML. */
export function entriesOf<Entry>(name: Name) {
  return filesOf(name)
    .map(readEntry)
    .map((entry) => ({ ...entry, body: marked.parse(entry.body) }) as Entry);
}

/** Those that have a page of their own. */
export function pagesOf<Entry>(name: Name) {
  return entriesOf<Entry & { link?: string }>(name).filter(({ link }) => !link);
}
