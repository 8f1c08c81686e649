import {
  and,
  asc,
  count,
  desc,
  eq,
  getTableColumns,
  inArray,
  or,
  sql,
} from "drizzle-orm";
import type { SQLiteColumn, SQLiteTable } from "drizzle-orm/sqlite-core";
import { HTTPException } from "hono/http-exception";
import { db } from "./db.ts";

type Id = string | number;

type Options = {
  id: SQLiteColumn;
  /** The columns that a search looks in. */
  search?: SQLiteColumn[];
  /** Without one, a list begins with the oldest record. */
  newestFirst?: SQLiteColumn;
};

type Listing<Row> = {
  limit?: number;
  /** Counts from 1. */
  page?: number;
  offset?: number;
  search?: string;
  /** A column's name, with "-" before it for descending. */
  sort?: string;
  filters?: Partial<Record<keyof Row, unknown>>;
};

/** Reads and writes one table. A record that is not there gives a 404. */
export function createStore<Table extends SQLiteTable>(
  table: Table,
  options: Options,
) {
  type Row = Table["$inferSelect"];
  type Input = Table["$inferInsert"];
  const source: SQLiteTable = table;
  const columns = new Map(Object.entries(getTableColumns(source)));

  function columnNamed(name: string) {
    const column = columns.get(name);
    if (column) return column;
    throw new HTTPException(400, { message: `There is no field "${name}".` });
  }

  function matching({ filters = {}, search }: Listing<Row>) {
    const equal = Object.entries(filters)
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => eq(columnNamed(name), value));
    const holding = options.search?.map(
      (column) => sql`instr(lower(${column}), lower(${search}))`,
    );
    return and(...equal, search ? or(...(holding ?? [sql`false`])) : undefined);
  }

  function ordering(sort?: string) {
    const inserted = sql`rowid`;
    if (sort) {
      const direction = sort.startsWith("-") ? desc : asc;
      return [direction(columnNamed(sort.replace(/^[+-]/, ""))), inserted];
    }
    const { newestFirst } = options;
    return newestFirst ? [desc(newestFirst), inserted] : [inserted];
  }

  const withId = (id: Id) => eq(options.id, id);

  function change(changes: Partial<Input>) {
    if (Object.keys(changes).length > 0) return db.update(source).set(changes);
    throw new HTTPException(422, { message: "No known field was given." });
  }

  function found([row]: unknown[]) {
    if (row) return row as Row;
    throw new HTTPException(404, { message: "There is no such record." });
  }

  return {
    async list(listing: Listing<Row> = {}) {
      const { limit = 50, page = 1, offset = (page - 1) * limit } = listing;
      const where = matching(listing);
      const rows = await db
        .select()
        .from(source)
        .where(where)
        .orderBy(...ordering(listing.sort))
        .limit(limit)
        .offset(offset);
      const [{ total }] = await db
        .select({ total: count() })
        .from(source)
        .where(where);
      return {
        rows: rows as Row[],
        total,
        limit,
        offset,
        number: Math.floor(offset / limit) + 1,
        count: Math.ceil(total / limit),
        hasMore: offset + rows.length < total,
      };
    },

    async get(id: Id) {
      return found(await db.select().from(source).where(withId(id)));
    },

    async create(input: Input) {
      return found(await db.insert(source).values(input).returning());
    },

    async update(id: Id, changes: Partial<Input>) {
      return found(await change(changes).where(withId(id)).returning());
    },

    async updateAll(ids: Id[], changes: Partial<Input>) {
      await change(changes).where(inArray(options.id, ids));
    },

    async remove(id: Id) {
      return found(await db.delete(source).where(withId(id)).returning());
    },

    async removeAll(ids: Id[]) {
      await db.delete(source).where(inArray(options.id, ids));
    },
  };
}
