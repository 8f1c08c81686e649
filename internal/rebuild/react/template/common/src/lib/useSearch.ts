import { useSyncExternalStore } from "react";
import { usePath } from "~/lib/router";

const never = () => () => {};

/** A parameter of the address, such as a search box sends. */
export function useSearch(name: string) {
  usePath(); // Renders again when a link is followed.
  return useSyncExternalStore(
    never,
    () => new URLSearchParams(location.search).get(name) ?? undefined,
    () => undefined,
  );
}
