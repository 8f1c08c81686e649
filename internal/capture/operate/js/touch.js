// Does to one element what the mouse and the keyboard cannot.
(
  /**
   * @param {(e: Element) => string} imprint
   * @param {HTMLElement | SVGElement} element
   * @param {"show" | "focus" | "leave" | "set" | "choose" | "answer-here" | "unblank" | "click" | "submit"} verb
   * @param {string} value for a click or a submission, the imprint that the element must still have, or ""
   * @returns {boolean | null} whether it had its effect; null for an element that has left the page
   */
  function touch(imprint, element, verb, value) {
    // A form's fields shadow its members, so those are taken from the prototypes.
    if (!Reflect.get(Node.prototype, "isConnected", element)) return null;
    if ((verb === "click" || verb === "submit") && value && imprint(element) !== value) return false;
    const box = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement ? element : null;

    function changed() {
      for (const type of ["input", "change"]) element.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
    }

    switch (verb) {
      case "show":
        Element.prototype.scrollIntoView.call(element, { block: "end", behavior: "instant" });
        break;
      case "focus":
        element.focus();
        box?.select();
        if (element instanceof HTMLElement && element.isContentEditable) getSelection()?.selectAllChildren(element);
        return /** @type {Document} */ (element.getRootNode()).activeElement === element
          && !element.closest("[aria-disabled=true]") && !/date|time|month|week/.test(box?.type ?? "");
      case "leave":
        // Inserted text strikes no key, and postal-code scripts wait for one.
        element.dispatchEvent(new KeyboardEvent("keyup", { bubbles: true, composed: true }));
        element.blur();
        break;
      case "set":
        if ("value" in element) element.value = value;
        changed();
        break;
      case "choose":
        if (element instanceof HTMLSelectElement) element.selectedIndex = [...element.options].findIndex((option) => (option.text || option.label) === value);
        changed();
        break;
      case "answer-here":
        if ("form" in element && element.form instanceof HTMLFormElement) Element.prototype.setAttribute.call(element.form, "target", "_self");
        element.removeAttribute("formtarget");
        break;
      case "unblank":
        for (const tag of ["a", "form"]) {
          const opener = Element.prototype.closest.call(element, `${tag}[target=_blank]`);
          if (opener) Element.prototype.removeAttribute.call(opener, "target");
        }
        break;
      case "click":
        if (element instanceof HTMLElement) element.click();
        else element.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, composed: true }));
        break;
      case "submit":
        if (element instanceof HTMLFormElement) HTMLFormElement.prototype.requestSubmit.call(element);
        break;
    }
    return true;
  }
);
