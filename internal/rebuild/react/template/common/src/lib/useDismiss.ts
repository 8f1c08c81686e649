import { useEffect } from "react";

const partsOf = (id: string) => `[data-disclosure="${id}"]`;

/** The links and fields that an open disclosure shows, without its trigger. */
export function focusables(id: string) {
  const found = document.querySelectorAll<HTMLElement>(
    `${partsOf(id)} :is(a[href], button, input, select, textarea)`,
  );
  const trigger = document.querySelector(`${partsOf(id)}[aria-expanded]`);
  return [...found].filter(
    (element) =>
      !trigger?.contains(element) &&
      element.checkVisibility({ visibilityProperty: true }),
  );
}

/** Gives an open menu its usual ways to close, and the arrow keys, in a window below some width. */
export function useDismiss(
  id: string,
  below: number,
  setOpen: (open: boolean) => void,
) {
  useEffect(() => {
    if (innerWidth >= below) return;

    function onClick(event: MouseEvent) {
      const target = event.target as Element;
      const isOutside = target.isConnected && !target.closest(partsOf(id));
      if (isOutside || target.closest("a[href]:not([aria-expanded])")) {
        setOpen(false);
      }
    }

    function onFocus({ target }: FocusEvent) {
      const menu = (target as Element).closest("[role=menu]");
      if (menu && !menu.closest(partsOf(id))) setOpen(false);
    }

    function onKeyDown(event: KeyboardEvent) {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      const target = event.target as HTMLElement;
      if (event.key === "Escape") {
        setOpen(false);
        document
          .querySelector<HTMLElement>(`${partsOf(id)}[aria-expanded]`)
          ?.focus();
      } else if (step && !target.matches("input, select, textarea")) {
        const items = focusables(id);
        event.preventDefault();
        items.at((items.indexOf(target) + step) % items.length)?.focus();
      }
    }

    document.addEventListener("click", onClick, true);
    document.addEventListener("focusin", onFocus);
    document.addEventListener("keydown", onKeyDown);
    return () => {
      document.removeEventListener("click", onClick, true);
      document.removeEventListener("focusin", onFocus);
      document.removeEventListener("keydown", onKeyDown);
    };
  }, [id, below, setOpen]);
}
