loading: Loading…
empty: Nothing here yet.
failed: This could not be loaded.
retry: Try again
guide: "`src/api/client.ts` has a function for each endpoint. `useApi(theFunction, ...args)` gives `data`, `loading` and `error`.|A mock answers them from the lists in `src/api/mock/data/`. Edit those, and the pages change.|To call a real server, put `VITE_API_URL=http://localhost:8080` in `.env.local`. That server must allow this origin; with `VITE_API_URL=/`, the project's own is called.|A file in `src/content/feeds/` says which fields a list shows. Its `blanks` hold what no field gave, such as a date in words."
