// Reports whether the form of a button shows its answer in a frame of this tab, and brings that frame into sight.
(
  /** @param {Element} button */
  function target(button) {
    const form = "form" in button && button.form instanceof HTMLFormElement ? button.form : null;
    const name = button.getAttribute("formtarget") ?? (form && Element.prototype.getAttribute.call(form, "target"));
    if (name === "_top" || name === "_parent") return true;
    const frame = [...document.querySelectorAll("iframe")].find((iframe) => iframe.name === name);
    if (!name || !frame) return false;
    // The page waits for this frame's answer, and a hidden frame would get none.
    for (const [property, value] of Object.entries({ display: "block", visibility: "visible", "min-width": "10px", "min-height": "10px" })) {
      frame.style.setProperty(property, value, "important");
    }
    return frame.getClientRects().length > 0;
  }
);
