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
