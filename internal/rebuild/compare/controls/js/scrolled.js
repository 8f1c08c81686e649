// Scrolls down, and reports the texts and fills that are pinned to the window before and after.
(
  /**
   * @param {Controls.Kit} kit
   * @param {number} distance
   */
  async function scrolled(kit, distance) {
    function pinned() {
      /** @type {Controls.Paint[]} */
      const paints = [];
      const inPinned = new Set(), range = document.createRange();
      /** @type {(text: boolean, rect: DOMRect, colour: string) => void} */
      function add(text, rect, colour) {
        const rgba = kit.rgbaOf(colour), inWindow = rect.bottom > 4 && rect.top < innerHeight - 4 && rect.right > 4 && rect.left < innerWidth - 4;
        if (inWindow && rect.width > 4 && rect.height > 4 && rgba[3] > 0.1) paints.push({ text, box: kit.boxOf(rect), rgba });
      }
      for (const element of kit.elements()) {
        const style = getComputedStyle(element);
        if (!/fixed|sticky/.test(style.position) && !inPinned.has(element.parentElement)) continue;
        inPinned.add(element);
        if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) continue;
        const rect = element.getBoundingClientRect();
        add(false, rect, style.backgroundColor);
        // A header's fill is often a layer that fades in.
        for (const layer of ["::before", "::after"].map((pseudo) => getComputedStyle(element, pseudo))) {
          if (layer.content !== "none" && Number(layer.opacity) > 0.1 && parseFloat(layer.height) > rect.height / 2) add(false, rect, layer.backgroundColor);
        }
        for (const text of [...element.childNodes].filter((child) => child instanceof Text && child.data.trim())) {
          range.selectNodeContents(text);
          add(true, range.getBoundingClientRect(), style.color);
        }
      }
      return paints;
    }

    /** @param {number} top */
    async function at(top) {
      scrollTo({ left: 0, top, behavior: "instant" });
      // A scroll handler may be throttled.
      const start = performance.now(), patienceMS = 400, longestMS = 2000;
      for (let frames = 1, seen = ""; ; frames++) {
        await kit.frame();
        const paints = pinned(), waited = performance.now() - start, isStill = seen === (seen = JSON.stringify(paints));
        if ((isStill && frames > 3 && waited > patienceMS) || waited > longestMS) return paints;
      }
    }
    const before = scrollY === 0 ? pinned() : await at(0);
    scrollTo({ top: distance / 2, behavior: "instant" }); // some headers follow the direction
    await kit.frame();
    return { before, after: await at(distance) };
  }
);
