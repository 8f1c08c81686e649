import { test } from "node:test";
import { asOwner, asVisitor, client } from "../testing.ts";

test("a wrong password gives no session", async () => {
  const guess = { email: "owner@example.com", password: "not the password" };
  await asVisitor("POST /api/auth/session", 401, guess);
  await asVisitor("GET /api/auth/session", 401);
});

test("one visitor's guesses lock nobody else out", async () => {
  const guesser = client({ "X-Forwarded-For": "192.0.2.1" });
  for (let i = 0; i < 30; i++) await guesser("POST /api/auth/session", 422, {});
  await guesser("POST /api/auth/session", 429, {});
  await asVisitor("POST /api/auth/session", 422, {});
});

test("logging out ends the session", async () => {
  await asOwner("GET /api/auth/session", 200);
  await asOwner("DELETE /api/auth/session", 204);
  await asOwner("GET /api/auth/session", 401);
});
