import Database from "better-sqlite3";
import { drizzle } from "drizzle-orm/better-sqlite3";
import { migrate } from "drizzle-orm/better-sqlite3/migrator";
import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { seed } from "./seed.ts";

export const databaseFile = process.env.DATABASE_FILE ?? "data/app.db";

mkdirSync(dirname(databaseFile), { recursive: true });
const sqlite = new Database(databaseFile);
sqlite.pragma("journal_mode = WAL");

export const db = drizzle(sqlite);

// A migration may rebuild a table, and a seed may refer to a later one.
sqlite.pragma("foreign_keys = OFF");
migrate(db, { migrationsFolder: "server/migrations" });
sqlite.transaction(() => {
  const isSeeded = sqlite.pragma("user_version", { simple: true });
  if (!isSeeded) seed(db);
  sqlite.pragma("user_version = 1");
})();
sqlite.pragma("foreign_keys = ON");
