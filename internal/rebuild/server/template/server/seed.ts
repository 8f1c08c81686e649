import type { BetterSQLite3Database } from "drizzle-orm/better-sqlite3";
import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import { existsSync, readFileSync } from "node:fs";
import * as tables from "./schema.ts";

/** Gives each table the records of its file in src/api/seeds, if it has one. */
export function seed(db: BetterSQLite3Database) {
  for (const [name, table] of Object.entries<SQLiteTable>(tables)) {
    const file = `src/api/seeds/${name}.json`;
    if (!existsSync(file)) continue;
    for (const record of JSON.parse(readFileSync(file, "utf8"))) {
      db.insert(table).values(record).run();
    }
  }
}
