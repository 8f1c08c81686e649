// Keeps the mouse's buttons from every element but one. A page may shift between
// aiming and pressing, or under the press itself.
(
  /** @param {Element} element */
  function fence(element) {
    const targets = [element, ...(element instanceof HTMLInputElement ? element.labels ?? [] : [])];
    const listening = new AbortController();
    let [pressed, clicked, strayed] = [false, false, false];

    /** @param {Event} event */
    function judge(event) {
      if (!event.isTrusted) return; // the page's own doing
      const path = event.composedPath();
      const depth = path.findIndex((node) => targets.includes(/** @type {Element} */ (node)));
      const nested = path.slice(0, depth).some((node) => node instanceof Element && Element.prototype.matches.call(node, "a, button, input, [role=button]"));
      if (depth < 0 || nested) {
        strayed = true;
        event.preventDefault();
        event.stopImmediatePropagation();
      } else if (event.type === "click") {
        clicked = true;
        listening.abort();
      } else if (event.type === "pointerdown") {
        pressed = true;
      }
    }
    for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
      addEventListener(type, judge, { capture: true, signal: listening.signal });
    }

    return {
      /** Ends the fence, and says whether the mouse missed the element. */
      remove() {
        listening.abort();
        // A menu's button acts when the mouse goes down, and the menu then covers it.
        const opened = pressed && (!element.isConnected || element.matches("select, [role=combobox], [aria-haspopup], [aria-expanded]"));
        return strayed && !clicked && !opened;
      },
    };
  }
);
