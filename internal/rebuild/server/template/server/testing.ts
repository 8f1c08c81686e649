import { desc, sql } from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

// Each test file gets a new database, so the app is imported after this.
const folder = mkdtempSync(join(tmpdir(), "api-test-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
const owner = { email: "owner@example.com", password: randomUUID() };
process.env.DATABASE_FILE = join(folder, "test.db");
process.env.ADMIN_EMAIL = owner.email;
process.env.ADMIN_PASSWORD = owner.password;

const { app } = await import("./app.ts");
const { db } = await import("./db.ts");

/** The id of the record that was added last. */
export async function newestId(id: SQLiteColumn) {
  const [row] = await db
    .select({ id })
    .from(id.table)
    .orderBy(desc(sql`rowid`));
  return row.id;
}

export function client(headers: Record<string, string>) {
  /** Sends a request such as "GET /api/items", and insists on its status. */
  return async (request: string, status: number, body?: unknown) => {
    const [method, path] = request.split(" ");
    const init = { method, headers, body: JSON.stringify(body) };
    const answer = await app.request(path, init);
    const text = await answer.text();
    assert.equal(answer.status, status, `${request}: ${text}`);
    const isJson = answer.headers.get("Content-Type")?.includes("json");
    return isJson ? JSON.parse(text) : text;
  };
}

export const asVisitor = client({});

const { token } = await asVisitor("POST /api/auth/session", 200, owner);

export const asOwner = client({ Authorization: `Bearer ${token}` });
