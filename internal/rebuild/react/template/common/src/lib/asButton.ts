import type { KeyboardEvent } from "react";

function pressOnKey(event: KeyboardEvent<HTMLElement>) {
  const isOwn = event.target === event.currentTarget;
  if (isOwn && (event.key === "Enter" || event.key === " ")) {
    event.preventDefault();
    event.currentTarget.click();
  }
}

/** The props that make an element which is no button answer Tab, Enter and Space. */
export const asButton = { role: "button", tabIndex: 0, onKeyDown: pressOnKey };
