import { Hono } from "hono";
import { z } from "zod";
import { auth, logIn, logOut, sessionOf } from "../auth.ts";
import { perMinute } from "../guards.ts";
import { readBody } from "../input.ts";

const credentials = z.object({ email: z.string(), password: z.string() });

const routes = new Hono();

routes.get("/api/auth/session", async (c) => {
  const { user } = await sessionOf(c);
  return c.json({ email: user.email });
});

routes.post("/api/auth/session", perMinute(30), async (c) => {
  const { email, password } = await readBody(c, credentials);
  const { token } = await logIn(c, email, password);
  return c.json({ email, token });
});

routes.delete("/api/auth/session", async (c) => {
  await logOut(c);
  return c.body(null, 204);
});

routes.post("/api/auth/users", perMinute(30), async (c) => {
  const { email, password } = await readBody(c, credentials);
  await auth.api.signUpEmail({ body: { email, password, name: email } });
  const { token } = await logIn(c, email, password);
  return c.json({ email, token }, 201);
});

export default routes;
