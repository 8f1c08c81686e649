import parse from "html-react-parser";
import type { ReactNode } from "react";

/** Shows HTML from this project's own content files, with no element around it. */
export function Html({ children }: { children?: ReactNode }) {
  return <>{typeof children === "string" ? parse(children) : children}</>;
}
