import { randomText } from "../auth.ts";
import { setOwner } from "../owners.ts";

const [email] = process.argv.slice(2);
if (!email) {
  console.error("Usage: npm run owner -- EMAIL");
  process.exit(2);
}

const password = randomText();
await setOwner(email, password);
console.log(`Log in as ${email} with the password ${password}`);
