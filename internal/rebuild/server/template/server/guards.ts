import type { Context } from "hono";
import { bodyLimit } from "hono/body-limit";
import { createMiddleware } from "hono/factory";
import { HTTPException } from "hono/http-exception";
import { sessionOf } from "./auth.ts";

/** Lets in anyone who is logged in. */
export const loggedIn = createMiddleware(async (c, next) => {
  await sessionOf(c);
  await next();
});

/** Lets in the owners, and not those who signed up. */
export const ownerOnly = createMiddleware(async (c, next) => {
  const { user } = await sessionOf(c);
  if (!user.isOwner) {
    throw new HTTPException(403, { message: "Only an owner may do this." });
  }
  await next();
});

/** The visitor's address. A proxy adds it to the end of X-Forwarded-For. */
function addressOf(c: Context): string | undefined {
  const forwarded = c.req.header("X-Forwarded-For")?.split(",").at(-1);
  return forwarded?.trim() ?? c.env?.incoming?.socket.remoteAddress;
}

/**
 * Lets through that many requests in a minute from one address. An address
 * can be made up, so all of them together get ten times as many.
 */
export function perMinute(most: number) {
  let recent: { time: number; address?: string }[] = [];
  return createMiddleware(async (c, next) => {
    const address = addressOf(c);
    recent = recent.filter(({ time }) => time > Date.now() - 60_000);
    const own = recent.filter((request) => request.address === address);
    if (own.length >= most || recent.length >= 10 * most) {
      throw new HTTPException(429, { message: "Try again in a minute." });
    }
    recent.push({ time: Date.now(), address });
    await next();
  });
}

/** Refuses a write that another site's page has made the browser send. */
export const sameSite = createMiddleware(async (c, next) => {
  const isForeign = c.req.header("Sec-Fetch-Site") === "cross-site";
  if (isForeign && !["GET", "HEAD"].includes(c.req.method)) {
    throw new HTTPException(403, { message: "Other sites may not write." });
  }
  await next();
});

export const smallBody = bodyLimit({
  maxSize: 1024 * 1024,
  onError() {
    throw new HTTPException(413, { message: "The body is over 1 MB." });
  },
});
