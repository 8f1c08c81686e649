// Readies one element for a real click or keystroke, or sets what no keystroke can.
(
  /**
   * @param {ReconKit} kit
   * @param {"aim" | "click" | "focus" | "set" | "submit"} verb
   * @param {string} selector
   * @param {string} value
   * @returns {{done: boolean, x?: number, y?: number}}
   */
  function operate({ shield, roles, selectors }, verb, selector, value) {
    const e = selectors.find(selector);
    if (!(e instanceof HTMLElement || e instanceof SVGElement)) return { done: false };
    // No second window opens, so what was meant for one is shown in this.
    for (const opener of [e.closest("a"), shield.on(e.closest("form"))]) {
      if (opener?.getAttribute("target") === "_blank") opener.removeAttribute("target");
    }
    switch (verb) {
      case "aim": {
        e.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
        const box = e.getBoundingClientRect();
        const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
        const hit = /** @type {Document} */ (e.getRootNode()).elementFromPoint(x, y);
        // A click must not land on what covers the element, or on a button inside it.
        const inner = shield.on(shield.on(hit)?.closest("a, button, input, [role=button]"));
        return { done: e.contains(hit) && (!inner || inner.contains(shield.off(e))), x, y };
      }
      case "click":
        e.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, composed: true }));
        return { done: true };
      case "focus":
        e.focus();
        if (e instanceof HTMLInputElement || e instanceof HTMLTextAreaElement) e.select();
        else if (e instanceof HTMLElement && e.isContentEditable) getSelection()?.selectAllChildren(e);
        return { done: /** @type {Document} */ (e.getRootNode()).activeElement === e && !roles.disabled(e) };
      case "submit":
        if (e instanceof HTMLFormElement) e.requestSubmit();
        return { done: true };
      default:
        if (e instanceof HTMLInputElement && e.type === "file") {
          const files = new DataTransfer();
          const picture = value.endsWith(".png");
          const dot = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";
          files.items.add(new File([picture ? Uint8Array.from(atob(dot), (c) => c.charCodeAt(0)) : value], value, { type: picture ? "image/png" : "text/plain" }));
          e.files = files.files;
        } else if ("value" in e) {
          e.value = value;
        }
        for (const type of ["input", "change"]) e.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
        return { done: true };
    }
  }
);
