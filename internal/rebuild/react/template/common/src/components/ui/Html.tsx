import parse from "html-react-parser";

/** Shows HTML from this project's own content files, with no element around it. */
export function Html({ children = "" }: { children?: string }) {
  return <>{parse(children)}</>;
}
