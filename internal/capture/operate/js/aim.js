// Scrolls an element into view, and returns a point at which the mouse reaches it, or null.
(
  /**
   * @param {Element} element
   * @param {{x: number, y: number, on_label: boolean} | null} inner for an iframe, the point of its document to reach
   */
  function aim(element, inner) {
    const root = /** @type {Document} */ (element.getRootNode());
    if (!element.isConnected) return null;
    if (inner) {
      const style = getComputedStyle(element);
      const box = element.getBoundingClientRect();
      const x = box.left + element.clientLeft + parseFloat(style.paddingLeft) + inner.x;
      const y = box.top + element.clientTop + parseFloat(style.paddingTop) + inner.y;
      return root.elementFromPoint(x, y) === element ? { ...inner, x, y } : null;
    }

    /** Follows slots, since a component's button may show what its host holds. @param {Element} target @param {Element | null} hit */
    function reaches(target, hit) {
      for (let at = hit; at; at = at.assignedSlot ?? at.parentElement) {
        if (at === target) return true;
        // A row may hold a button, and a consent label a link to the policy.
        if (at instanceof HTMLFormElement || at.matches("a, button, input, [role=button]")) return false;
      }
      return false;
    }

    for (const target of [element, ...(element instanceof HTMLInputElement ? element.labels ?? [] : [])]) {
      target.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
      for (const rect of target.getClientRects()) {
        for (const x of [rect.left + rect.width / 2, rect.left + Math.min(4, rect.width / 2)]) {
          const y = rect.top + rect.height / 2;
          if (reaches(target, root.elementFromPoint(x, y))) return { x, y, on_label: target !== element };
        }
      }
    }
    return null;
  }
);
