// Hides the overlays that were found, and undoes what they did to the page.
// Nothing is clicked or closed, so nothing is answered.
(
  /** @param {StepKit} kit */
  function uncover(kit) {
    if (kit.overlays.length === 0) return;
    /**
     * @param {Element} element
     * @param {string} kind
     */
    const hide = (element, kind) => kit.force(element, "overlay", "display: none", { value: kind });

    const overlays = kit.overlays.map(({ element, kind, words }) => {
      hide(element, kind);
      // A modal keeps the page inert until it leaves the top layer, which moving it does without an event.
      for (const modal of [element, ...element.querySelectorAll("dialog"), ...element.shadowRoot?.querySelectorAll("dialog") ?? []]) {
        if (modal.matches(":modal")) modal.parentNode?.insertBefore(modal, modal.nextSibling);
      }
      const id = element.getAttribute("id"), classes = [...element.classList].slice(0, 3).map((name) => `.${CSS.escape(name)}`).join("");
      return {
        kind: kind === "consent" ? "" : kind,
        selector: id ? `#${CSS.escape(id)}` : element.localName + classes,
        text: words.text.slice(0, 600).toWellFormed(),
        buttons: words.controls.filter(Boolean).slice(0, 8),
      };
    });

    const parts = kit.parts();
    for (const part of parts) {
      const { element, style } = part;
      const holdsPage = part.letters > parts[0].letters / 2;
      if (part.letters > 0 && (holdsPage || part.parent?.element === document.body)) {
        element.removeAttribute("inert");
        element.removeAttribute("aria-hidden");
      }
      if (part.letters > 0 && /blur/.test(style.filter)) kit.force(element, "cleared", "filter: none", { value: "filter" });
      else if (holdsPage && (style.filter !== "none" || style.opacity !== "1")) kit.force(element, "cleared", "filter: none; opacity: 1", { value: "dimming" });
      if (isBackdrop(part)) hide(element, "backdrop");
      for (const pseudo of holdsPage ? ["::before", "::after"] : []) {
        const layer = getComputedStyle(element, pseudo);
        const covers = parseFloat(layer.width) >= innerWidth * 0.9 && parseFloat(layer.height) >= innerHeight * 0.9;
        if (layer.content !== "none" && covers && Number(layer.zIndex) > 0) kit.force(element, "undimmed", "content: none", { pseudo });
      }
    }
    for (const element of [document.documentElement, document.body]) {
      // An overlay locks the page while it is up.
      const locked = /hidden|clip/.test(getComputedStyle(element).overflowY) && element.scrollHeight > innerHeight;
      if (locked) kit.force(element, "unlocked", "overflow: visible", { value: "" });
    }
    kit.endAnimations();
    return { overlays };

    /** @param {Part} part */
    function isBackdrop(part) {
      const { element, position, style } = part;
      const layered = position === "fixed" || (position === "absolute" && Number(style.zIndex) >= 100);
      if (!layered || part.letters > 0 || kit.within(part).some((inner) => inner.pictorial)) return false;
      const box = element.getBoundingClientRect();
      if (box.width < innerWidth * 0.9 || box.height < innerHeight * 0.9) return false;
      // A fixed background lies behind the page.
      const text = parts.find((other) => other.own > 0 && !other.veil && kit.exposed(other))?.element.getBoundingClientRect();
      const top = text && /** @type {Document | ShadowRoot} */ (element.getRootNode()).elementFromPoint(text.left + 1, text.top + 1);
      return Number(style.zIndex) > 0 || element.contains(top ?? null);
    }
  }
);
