// Finds what else lies over the page unasked: a dialog, or a splash screen that never left.
(
  /** @param {StepKit} kit */
  function findDialogs(kit) {
    const parts = kit.parts();
    /** @param {Part} part */
    const isTaken = (part) => [part, ...kit.ancestors(part)].some(({ element }) => kit.overlays.some((overlay) => overlay.element === element));
    /** @param {Part} part */
    const shownLetters = (part) => kit.within(part).reduce((sum, inner) => sum + (inner.veil ? 0 : inner.own), 0);
    /** @param {Part} part */
    function fillsWindow({ element }) {
      const box = element.getBoundingClientRect();
      return Math.min(box.right, innerWidth) - Math.max(box.left, 0) >= innerWidth * 0.9 && Math.min(box.bottom, innerHeight) - Math.max(box.top, 0) >= innerHeight * 0.9;
    }
    /** @param {Part} part */
    function opacityOf({ style }) {
      const alpha = /(?:^rgba\(.*,|\/) ([\d.]+)\)$/.exec(style.backgroundColor);
      return Math.max(Number(alpha?.[1] ?? 1) * Number(style.opacity), style.backdropFilter === "none" ? 0 : 0.5);
    }
    /** @param {Part} part */
    function holdsCentre({ element }) {
      const box = element.getBoundingClientRect();
      return box.left < innerWidth / 2 && box.right > innerWidth / 2 && box.top < innerHeight * 0.7 && box.bottom > innerHeight * 0.3;
    }
    /**
     * Whether a layer is drawn over most of the text that it spans, and not behind it.
     * @param {Part} layer
     */
    function liesOverText(layer) {
      const inside = new Set(kit.within(layer));
      const root = /** @type {Document | ShadowRoot} */ (layer.element.getRootNode());
      let under = 0, over = 0;
      for (const part of parts) {
        if (under + over >= 20) break;
        const box = part.own > 0 && !part.veil && !inside.has(part) && kit.exposed(part);
        if (!box || box.top >= innerHeight - 4 || box.left >= innerWidth - 4) continue;
        if (kit.ancestors(part).concat(part).some((above) => above.position === "fixed" && above.element !== document.body)) continue;
        const stack = root.elementsFromPoint(box.left + 2, box.top + 2);
        const depth = stack.indexOf(layer.element), textDepth = stack.indexOf(part.element);
        // A modal makes the page inert, and so takes it out of the stack.
        const inert = part.element.closest("[inert]") !== null || getComputedStyle(document.body).pointerEvents === "none";
        if (depth >= 0 && (textDepth > depth || (textDepth < 0 && (inert || Number(layer.style.zIndex) > 0)))) under++;
        else over++;
      }
      return under > over;
    }
    /**
     * @param {Part} part
     * @param {"dialog" | "cover"} kind
     */
    const take = (part, kind) => kit.overlays.push({ element: part.element, kind, words: kit.wording(part) });

    const floating = parts.filter((part) => !part.veil && part.element !== document.body &&
      (part.position === "fixed" || (part.position === "absolute" && (Number(part.style.zIndex) >= 100 || part.element.matches("dialog")))));
    const veils = floating.filter((part) => fillsWindow(part) && opacityOf(part) > 0.1 && liesOverText(part));
    const dimmed = veils.some((part) => opacityOf(part) < 0.98);
    for (const part of floating) {
      if (isTaken(part) || !holdsCentre(part)) continue;
      const inside = kit.within(part), own = shownLetters(part), beneath = shownLetters(parts[0]) - own;
      // With nothing beneath it, the dialog is the page.
      if (beneath < 20 || inside.some(({ element }) => element.localName === "main" && own > beneath)) continue;
      if (kit.overlays.some((overlay) => inside.some(({ element }) => element === overlay.element))) continue;
      const declared = inside.some((inner) => !inner.veil && inner.element.matches("dialog, [role$=dialog], [aria-modal=true]") && holdsCentre(inner));
      const hasContent = own > 0 || inside.some((inner) => inner.pictorial && !inner.veil);
      const opaque = veils.includes(part) && opacityOf(part) >= 0.98;
      if (hasContent && (declared || (dimmed && (veils.includes(part) || liesOverVeil(part))))) take(part, "dialog");
      else if (opaque && own < Math.min(beneath, 500) && !isApp(part)) take(part, kit.wording(part).controls.length > 0 ? "dialog" : "cover");
    }

    /**
     * A map or an editor may be drawn over a text that is meant for search engines.
     * @param {Part} part
     */
    function isApp(part) {
      const large = (/** @type {Part} */ { element }) => element.matches("canvas, iframe") && element.offsetWidth * element.offsetHeight > innerWidth * innerHeight / 3;
      return kit.wording(part).controls.length > 5 || kit.within(part).some(large);
    }

    /** @param {Part} part */
    function liesOverVeil(part) {
      const root = /** @type {Document | ShadowRoot} */ (part.element.getRootNode());
      const box = part.element.getBoundingClientRect();
      const stack = root.elementsFromPoint(innerWidth / 2, (Math.max(box.top, 0) + Math.min(box.bottom, innerHeight)) / 2);
      const depth = stack.findIndex((element) => part.element.contains(element));
      return depth >= 0 && veils.some((veil) => stack.indexOf(veil.element) > depth);
    }
  }
);
