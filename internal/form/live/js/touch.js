// Does to one element what the mouse and the keyboard cannot, and tells them where to aim.
(
  /**
   * @param {string} xpath
   * @param {"show" | "focus" | "leave" | "set" | "aim" | "click"} verb
   * @param {string} value
   * @returns {{done: boolean, x?: number, y?: number}}
   */
  function touch(xpath, verb, value) {
    const found = document.evaluate(xpath, document, null, XPathResult.FIRST_ORDERED_NODE_TYPE).singleNodeValue;
    const element = found instanceof HTMLLabelElement ? (found.control ?? found) : found;
    if (!(element instanceof HTMLElement)) return { done: false };
    const box = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement ? element : null;
    /** @param {string[]} types */
    const fire = (...types) => types.forEach((type) => element.dispatchEvent(new Event(type, { bubbles: true })));

    switch (verb) {
      case "show":
        element.scrollIntoView({ block: "end", behavior: "instant" });
        return { done: true };
      case "focus":
        element.focus();
        box?.select();
        return { done: document.activeElement === element && !/date|time|month|week/.test(box?.type ?? "") };
      case "leave":
        // Inserted text strikes no key, and postal-code scripts wait for one.
        element.dispatchEvent(new KeyboardEvent("keyup", { bubbles: true }));
        element.blur();
        return { done: true };
      case "set":
        if (element instanceof HTMLSelectElement) {
          element.selectedIndex = [...element.options].findIndex((option) => (option.text || option.label) === value);
        } else if (box) {
          box.value = value;
        }
        fire("input", "change");
        return { done: true };
      case "click":
        element.click();
        return { done: true };
    }

    // The answer must come to this tab, where it can be read.
    const form = /** @type {HTMLInputElement} */ (element).form;
    if (form && !element.matches("[type=radio], [type=checkbox]")) {
      Element.prototype.setAttribute.call(form, "target", "_self");
      element.removeAttribute("formtarget");
    }
    for (const target of [element, ...(box?.labels ?? [])]) {
      target.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
      for (const rect of target.getClientRects()) {
        for (const x of [rect.left + rect.width / 2, rect.left + Math.min(4, rect.width / 2)]) {
          const y = rect.top + rect.height / 2;
          const hit = document.elementFromPoint(x, y);
          // A consent label often holds a link to the policy.
          if (hit && target.contains(hit) && (target === element || !hit.closest("a, button"))) return { done: true, x, y };
        }
      }
    }
    return { done: false };
  }
);
