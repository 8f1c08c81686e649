client: "`src/api/` has a typed function for each operation. `useApi(theFunction, ...args)` gives `data`, `loading` and `error`.|To call another server, put `VITE_API_URL=http://localhost:8080` in `.env.local`. That server must allow this origin."
title: The server
first-run: "`npm run dev` runs the API beside the pages. On first use it creates `data/app.db` and prints the owner's password once. Log in at %s. The pages under `/manage` list, create, change and delete every kind of record, and show the messages that forms have sent."
rules: "`server/routes/` has one file for each kind of record, with its tests beside it. `npm test` runs them.|`src/api/shapes/` says what input is valid, for the server and the forms alike.|To add a field, add it to `server/schema.ts` and to its shape, and run `npm run db:generate`. The next start applies the migration, and so does `npm run db:migrate`.|`npm run owner -- EMAIL` adds an owner, or gives one a new password.|A body may have 1 MB, and a list gives 50 records unless it is asked for up to 1,000. Each public form, and the login, takes 30 requests a minute. Files are not stored."
seeds: "A new database is filled from `src/api/seeds/`."
mail: "To get each message of a form by e-mail too, set `SMTP_URL` and `NOTIFY_TO` in `.env`. Until then, nobody is told of a new one."
private-seeds: "The seeds are real records from behind a login, so git ignores `src/api/seeds/`. The pages hold words that were captured there too: read them before you share this project."
routes: Routes
anyone: anyone
logged-in: whoever is logged in
owner: owners
added: " (not seen in the original)"
not-built: Not built yet
answers-501: "%s answers 501."
parameter: "%s refuses the parameter %s."
blanks: "%s leaves these fields of its answer empty: %s."
postgres: Move to PostgreSQL
postgres-steps: "Run `npm install pg` and `npm install -D @types/pg`.|In `server/schema.ts` and `server/authSchema.ts`, take `pgTable` and the column types from `drizzle-orm/pg-core`: `serial` for a counted id, and `boolean`, `jsonb` and `timestamp` for those modes. In `server/store.ts` and `server/testing.ts`, take `PgTable` and `PgColumn` from there.|In `server/db.ts`, use `drizzle` and `migrate` from `drizzle-orm/node-postgres` with your database's URL, and drop the pragmas and the seeding.|Set `provider: \"pg\"` in `server/auth.ts`, and set `BETTER_AUTH_SECRET`.|In `server/store.ts`, write `strpos` for `instr`, and order by the id in place of `rowid`. In `server/errors.ts`, the conflicts have the codes 23503 and 23505.|Set `dialect: \"postgresql\"` in `drizzle.config.ts`, delete `server/migrations/`, and run `npm run db:generate`."
deploy-steps: "Set `origin` in `src/site.ts` to the site's address.|On a host with Node.js, run `npm install` and `npm run build`.|Put the settings in `.env`; `.env.example` lists them. The server listens on this machine alone unless `HOST` says otherwise.|Run `npm start`. Keep the folder `data/`, and back it up."
static-host: "A static host can serve `dist/` without the server. Forms then need `VITE_FORM_URL`, and lists show their seeds."
