// What the other scripts of this folder are given.
(
  /**
   * @param {() => Map<Node, Controls.Sight>} survey
   * @param {(kit: Controls.Kit) => Map<Element, Controls.Field>} fields
   * @returns {Controls.Kit}
   */
  function kit(survey, fields) {
    const world = /** @type {Record<symbol, Controls.Kit["memory"]>} */ (/** @type {unknown} */ (globalThis));
    const memory = world[Symbol.for("esb.controls")] ??= { rests: [] };

    /**
     * @param {ParentNode} root
     * @returns {Element[]}
     */
    const within = (root) => [...root.querySelectorAll("*")].flatMap((element) => (element.shadowRoot ? [element, ...within(element.shadowRoot)] : element));

    /** @type {Controls.Kit["boxOf"]} */
    const boxOf = (rect, onPage) => ({ X: rect.x + (onPage ? scrollX : 0), Y: rect.y + (onPage ? scrollY : 0), W: rect.width, H: rect.height });

    /** @type {Controls.Kit["labelOf"]} */
    function labelOf(element) {
      const labelled = /** @type {HTMLInputElement} */ (element).labels?.[0];
      const words = element instanceof HTMLElement && !element.matches("select, textarea") ? element.innerText : "";
      const names = [labelled?.innerText, words, element.ariaLabel, element.getAttribute("placeholder"), element.getAttribute("title"), element.querySelector("img")?.alt];
      return (names.find((name) => name?.trim()) ?? "").replace(/\s+/g, " ").trim().slice(0, 80).toWellFormed();
    }

    /** @type {Controls.Kit["selectorOf"]} */
    function selectorOf(element) {
      const parent = element.parentElement, id = element.getAttribute("id") ?? "";
      if (/^[A-Za-z][\w-]{0,40}$/.test(id)) return `#${id}`;
      if (!parent || element === document.body) return element.localName;
      const alike = [...parent.children].filter((child) => child.localName === element.localName);
      return `${selectorOf(parent)} > ${CSS.escape(element.localName)}${alike.length > 1 ? `:nth-of-type(${alike.indexOf(element) + 1})` : ""}`;
    }

    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true }));

    /** @type {Controls.Kit["rgbaOf"]} */
    function rgbaOf(colour) {
      pen.reset();
      pen.fillStyle = colour;
      pen.fillRect(0, 0, 1, 1);
      return [...pen.getImageData(0, 0, 1, 1).data].map((channel) => channel / 255);
    }

    /** @type {Controls.Kit["lightnessOf"]} */
    function lightnessOf(sights) {
      const enough = 300;
      let letters = 0, light = 0;
      for (const [{ parentElement }, { text }] of [...sights].filter(([, sight]) => sight.text && sight.reached).slice(0, enough)) {
        const [red, green, blue] = rgbaOf(getComputedStyle(parentElement ?? document.body).color);
        [letters, light] = [letters + text.length, light + text.length * (red + green + blue) / 3];
      }
      return light / Math.max(letters, 1);
    }

    async function frame() {
      await new Promise((done) => setTimeout(done, 20));
      for (const animation of document.getAnimations()) {
        const ends = animation.timeline === document.timeline && animation.effect?.getComputedTiming().endTime !== Infinity;
        if (ends && animation.playState === "running" && animation.playbackRate !== 0) animation.finish();
      }
      await new Promise((done) => { requestAnimationFrame(done); setTimeout(done, 500); });
    }

    /** @type {Controls.Kit} */
    const made = { memory, elements: () => within(document), boxOf, labelOf, selectorOf, rgbaOf, lightnessOf, frame, survey, fields: () => fields(made) };
    return made;
  }
);
