import type { ComponentProps } from "react";
import { useMatches } from "react-router";

type Attributes = {
  html?: ComponentProps<"html">;
  body?: ComponentProps<"body">;
};

/** What the present page exports as `handle`: its own html and body attributes. */
export function usePageAttributes(): Attributes {
  return useMatches().at(-1)?.handle ?? {};
}
