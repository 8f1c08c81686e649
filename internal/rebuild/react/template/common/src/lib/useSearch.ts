import { useSyncExternalStore } from "react";

const never = () => () => {};

/** A parameter of the address that the page was loaded with, as a search box sends it. */
export function useSearch(name: string) {
  return useSyncExternalStore(
    never,
    () => new URLSearchParams(location.search).get(name) ?? undefined,
    () => undefined,
  );
}
