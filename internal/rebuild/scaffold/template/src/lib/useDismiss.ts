import { useEffect, useEffectEvent } from "react";

/** While open, Escape closes, and so does a press on what counts as outside. */
export function useDismiss(
  open: boolean,
  close: () => void,
  isOutside: (target: Element) => boolean,
) {
  const onPress = useEffectEvent((event: Event) => {
    if (event.target instanceof Element && isOutside(event.target)) close();
  });
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.key === "Escape") close();
  });
  useEffect(() => {
    if (!open) return;
    document.addEventListener("pointerdown", onPress);
    document.addEventListener("keydown", onKey);
    return () => {
      document.removeEventListener("pointerdown", onPress);
      document.removeEventListener("keydown", onKey);
    };
  }, [open]);
}
