import { startTransition, StrictMode } from "react";
import { hydrateRoot } from "react-dom/client";
import { HydratedRouter } from "react-router/dom";
import { redirects } from "~/site";

const { pathname, search, hash } = location;

// A file server cannot see a query, so an old address such as /?p=12 moves here.
const moved = search && redirects[decodeURI(pathname) + search];

if (moved) {
  location.replace(moved);
} else {
  const path = pathname.replace(/\/index\.html$/, "/");
  history.replaceState(history.state, "", path + search + hash);
  startTransition(() => {
    hydrateRoot(
      document,
      <StrictMode>
        <HydratedRouter />
      </StrictMode>,
    );
  });
}
