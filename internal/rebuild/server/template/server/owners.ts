import { eq } from "drizzle-orm";
import { auth, randomText } from "./auth.ts";
import { user } from "./authSchema.ts";
import { db } from "./db.ts";

/** Makes an owner's account, or makes an existing one an owner's, with this password. */
export async function setOwner(email: string, password: string) {
  const { internalAdapter: users, password: passwords } = await auth.$context;
  const known = await users.findUserByEmail(email);
  if (known) {
    await users.updatePassword(known.user.id, await passwords.hash(password));
  }
  const account =
    known ??
    (await auth.api.signUpEmail({ body: { email, password, name: email } }));
  await users.updateUser(account.user.id, { isOwner: true });
  await users.deleteUserSessions(account.user.id);
}

/** Gives a new database its first owner. A made-up password is shown once. */
export async function ensureOwner() {
  if (await db.$count(user, eq(user.isOwner, true))) return;
  const { ADMIN_EMAIL = "admin@example.com", ADMIN_PASSWORD } = process.env;
  const password = ADMIN_PASSWORD ?? randomText();
  await setOwner(ADMIN_EMAIL, password);
  if (!ADMIN_PASSWORD) {
    console.log(`Log in as ${ADMIN_EMAIL} with the password ${password}`);
  }
}
