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

/** Lets through that many requests in a minute, from all visitors together. */
export function perMinute(most: number) {
  let recent: number[] = [];
  return createMiddleware(async (_, next) => {
    recent = recent.filter((time) => time > Date.now() - 60_000);
    if (recent.length >= most) {
      throw new HTTPException(429, { message: "Try again in a minute." });
    }
    recent.push(Date.now());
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
