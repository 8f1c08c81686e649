// What the mock does with its lists. A change lasts until the page is loaded again.
import type { MockRequest } from "../request";

/** One list, and any others that hold the same things in another form. */
type Lists<Item> = [Item[], ...object[][]];

function has(item: object, key: string, value: unknown) {
  return String(Reflect.get(item, key)) === String(value);
}

/** The items whose fields equal the query's, up to its limit. */
export function select<Item extends object>(
  list: Item[],
  { query }: MockRequest,
): Item[] {
  const filters = Object.entries(query).filter(([, v]) => v !== undefined);
  const found = list.filter((item) =>
    filters.every(([key, value]) => !(key in item) || has(item, key, value)),
  );
  return found.slice(0, Number(query.limit ?? found.length));
}

/** The item with that value, or else the first, so that every link leads somewhere. */
export function pick<Item extends object>(
  list: Item[],
  key = "",
  value?: unknown,
): Item {
  const item = list.find((each) => has(each, key, value)) ?? list[0];
  if (item === undefined) throw new Error("404 Not Found");
  return item;
}

/** A list as a map, by each item's key or else its position. */
export function keyed<Item extends object>(list: Item[], key = "") {
  return Object.fromEntries(
    list.map((item, index) => [Reflect.get(item, key) ?? index + 1, item]),
  ) as Record<string, Item>;
}

let lastId = 1000;

export function insert<Item extends object>(
  { body }: MockRequest,
  key: string,
  ...lists: Lists<Item>
): Item {
  lastId += 1;
  for (const list of lists as object[][]) {
    const model: object = structuredClone(list[0] ?? {});
    const isText = typeof Reflect.get(model, key) === "string";
    const id = key ? { [key]: isText ? String(lastId) : lastId } : {};
    list.push(Object.assign(model, body, id));
  }
  return pick(lists[0].slice(-1));
}

export function update<Item extends object>(
  { body }: MockRequest,
  key: string,
  value: unknown,
  ...lists: Lists<Item>
): Item {
  const item = pick(lists[0], key, value);
  for (const each of lists.flat()) {
    if (has(each, key, value)) Object.assign(each, body);
  }
  return item;
}

export function remove(key: string, value: unknown, ...lists: object[][]) {
  for (const list of lists) {
    const index = list.findIndex((item) => has(item, key, value));
    if (index >= 0) list.splice(index, 1);
  }
}
