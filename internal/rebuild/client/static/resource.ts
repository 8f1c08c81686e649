import type { z } from "zod";

export type Id = string | number;

export type ListQuery = { page?: number; limit?: number; search?: string };

/** `total` is absent where the API's answer has none. */
export type Page<Row> = { rows: Row[]; total?: number };

export type AnyRow = Record<string, unknown>;

/** What the pages under /manage need to know of one kind of record. */
export interface Resource {
  title: string;
  /** The field that holds a record's id, and those that a list shows. */
  id: string;
  columns: string[];
  /** The site's own page that lists them. */
  page?: string;
  input: z.ZodType;
  list(query: ListQuery): Promise<Page<AnyRow>>;
  get(id: Id): Promise<AnyRow>;
  create(input: unknown): Promise<unknown>;
  update(id: Id, changes: unknown): Promise<unknown>;
  remove(id: Id): Promise<unknown>;
}
