import { type ReactNode, useLayoutEffect } from "react";
import { TogglesContext, useToggleState } from "../lib/useToggles";

export type DocumentProps = {
  /** The classes of <body>. */
  className?: string;
  htmlClassName?: string;
  children?: ReactNode;
};

function useClasses(element: Element, classes = "") {
  useLayoutEffect(() => {
    const names = classes.split(" ").filter(Boolean);
    element.classList.add(...names);
    return () => element.classList.remove(...names);
  }, [element, classes]);
}

/** The root of a layout: styles the page itself, and keeps its toggles. */
export function Document({
  className,
  htmlClassName,
  children,
}: DocumentProps) {
  useClasses(document.documentElement, htmlClassName);
  useClasses(document.body, className);
  return <TogglesContext value={useToggleState()}>{children}</TogglesContext>;
}
