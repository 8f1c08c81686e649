import type { KeyboardEvent } from "react";

/** The controls in a container that the keyboard can reach now. */
export function focusables(container: Element) {
  const controls = container.querySelectorAll<HTMLElement>(
    "a[href], button, input, select, textarea, [tabindex='0']",
  );
  return [...controls].filter(
    (control) =>
      !control.matches(":disabled") &&
      control.checkVisibility({ visibilityProperty: true }),
  );
}

/** Moves the focus by one control, and from the last round to the first. */
export function moveFocus(event: KeyboardEvent, step: 1 | -1) {
  const controls = focusables(event.currentTarget);
  const at = controls.findIndex((item) => item === document.activeElement);
  event.preventDefault();
  controls.at((at + step) % controls.length)?.focus();
}
