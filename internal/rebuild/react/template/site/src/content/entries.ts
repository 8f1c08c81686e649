import { use } from "react";
import { useMatches } from "react-router";

const files = import.meta.glob("./*/**/*.md", { import: "default" });
const loaded = new Map<string, Promise<unknown>>();

function load(id: string) {
  const entry = loaded.get(id) ?? files[`./${id}`]();
  loaded.set(id, entry);
  return entry;
}

/** The entry that the present route shows. */
export function useEntry<Entry>() {
  const [route] = useMatches().slice(-1);
  return use(load(route.id)) as Entry;
}
