import { drizzleAdapter } from "better-auth/adapters/drizzle";
import { betterAuth } from "better-auth/minimal";
import { bearer } from "better-auth/plugins/bearer";
import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import * as schema from "./authSchema.ts";
import { databaseFile, db } from "./db.ts";

export const randomText = () => randomBytes(24).toString("base64url");

/** The key that signs sessions. It is made once, and kept beside the database. */
function storedSecret() {
  const file = `${databaseFile}.secret`;
  if (!existsSync(file)) writeFileSync(file, randomText(), { mode: 0o600 });
  return readFileSync(file, "utf8");
}

// Only routes/session.ts leads here. Better Auth's own routes are not mounted.
export const auth = betterAuth({
  baseURL: process.env.BETTER_AUTH_URL ?? "http://localhost",
  secret: process.env.BETTER_AUTH_SECRET ?? storedSecret(),
  database: drizzleAdapter(db, { provider: "sqlite", schema }),
  emailAndPassword: { enabled: true },
  user: {
    additionalFields: {
      isOwner: { type: "boolean", defaultValue: false, input: false },
    },
  },
  plugins: [bearer()],
  logger: { level: "error" },
});

function passCookies(c: Context, headers: Headers) {
  for (const cookie of headers.getSetCookie()) {
    c.header("Set-Cookie", cookie, { append: true });
  }
}

/** The session that a request has, by its cookie or its token. Else a 401. */
export async function sessionOf(c: Context) {
  const headers = new Headers(c.req.raw.headers);
  const token = headers.get("Authorization")?.replace(/^bearer /i, "");
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const found = await auth.api.getSession({ headers });
  if (!found) throw new HTTPException(401, { message: "Log in first." });
  return { user: found.user, token: found.session.token };
}

export async function logIn(c: Context, email: string, password: string) {
  const { headers, response } = await auth.api.signInEmail({
    body: { email, password },
    returnHeaders: true,
  });
  passCookies(c, headers);
  return response;
}

export async function logOut(c: Context) {
  const { headers } = await auth.api.signOut({
    headers: c.req.raw.headers,
    returnHeaders: true,
  });
  passCookies(c, headers);
}
