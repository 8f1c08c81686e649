import { APIError } from "better-auth";
import Database from "better-sqlite3";
import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import { z } from "zod";

const conflicts: Record<string, string> = {
  SQLITE_CONSTRAINT_FOREIGNKEY: "A related record is missing or still in use.",
  SQLITE_CONSTRAINT_PRIMARYKEY: "A record with this id exists.",
};

/** Turns whatever a route threw into `{ error }` with its status. */
export function answerError(error: Error, c: Context) {
  if (error instanceof z.ZodError) {
    return c.json({ error: z.prettifyError(error) }, 422);
  }
  if (error instanceof HTTPException) {
    return c.json({ error: error.message }, error.status);
  }
  if (error instanceof APIError && error.statusCode < 500) {
    const status = error.statusCode === 401 ? 401 : 422;
    return c.json({ error: error.message }, status);
  }
  if (error instanceof Database.SqliteError && error.code in conflicts) {
    return c.json({ error: conflicts[error.code] }, 409);
  }
  console.error(error);
  return c.json({ error: "Something went wrong." }, 500);
}

/** Answers an operation of the original that nobody has written yet. */
export function notBuilt(c: Context) {
  return c.json({ error: "This operation is not built yet." }, 501);
}
