import { test } from "node:test";
import { asOwner, asVisitor } from "../testing.ts";

test("a wrong password gives no session", async () => {
  const guess = { email: "owner@example.com", password: "not the password" };
  await asVisitor("POST /api/auth/session", 401, guess);
  await asVisitor("GET /api/auth/session", 401);
});

test("logging out ends the session", async () => {
  await asOwner("GET /api/auth/session", 200);
  await asOwner("DELETE /api/auth/session", 204);
  await asOwner("GET /api/auth/session", 401);
});
