// Scrolls through the page and back, so that lazy images load and content that
// fades in is shown. It notes what appeared, since some of it leaves again.
(
  /** @param {StepKit} kit */
  async function scroll(kit) {
    const { limit, listens } = kit.options, { appeared, mounted, grown } = kit.memory;
    const frame = () => new Promise((done) => { requestAnimationFrame(() => setTimeout(done)); setTimeout(done, 500); });
    const parts = kit.parts();
    let stirred = false;
    for (const { element, pictorial } of parts) {
      if (pictorial && element.matches("[loading=lazy i]") && element.getBoundingClientRect().top + scrollY < limit) {
        element.setAttribute("loading", "eager");
        stirred = true;
      }
    }
    const root = document.scrollingElement ?? document.documentElement;
    // The first height is the end: a feed that grows as it is read has none.
    const { scrollHeight } = root;
    if (!listens || scrollHeight <= innerHeight) {
      scrollTo({ top: 0, behavior: "instant" });
      return { stirred };
    }

    /** @param {Part} part */
    const floats = (part) => [part, ...kit.ancestors(part)].some((above) => above.position === "fixed" || above.position === "sticky");
    const veiled = parts.filter((part) => part.veil && (part.veil === part || part.style.opacity === "0") && !floats(part));
    const waiting = new Set(veiled.filter(({ element }) => element.getBoundingClientRect().top + scrollY > innerHeight / 2));
    // Below the picture's end, only what waits to fade in is worth the way.
    const lowest = Math.max(0, ...[...waiting].map(({ element }) => element.getBoundingClientRect().top + scrollY + innerHeight));
    const end = Math.min(scrollHeight, Math.max(limit, Math.min(lowest, 3 * limit))) - innerHeight;
    const panes = parts.filter(({ element }) => grown.has(element));
    /** @param {Part} part */
    function inSight({ element }) {
      const box = element.getBoundingClientRect();
      return box.top < innerHeight && box.bottom > 0;
    }
    /** @param {Part} part */
    function noteAppearance({ element, style }) {
      for (const animation of element.getAnimations()) {
        try { animation.finish(); } catch { /* it has no end */ }
      }
      if (kit.isVeil(style)) return;
      element.setAttribute("data-esb-appeared", "");
      const arrived = style.opacity === "1"; // or else a script is still moving it
      const rests = element.computedStyleMap(); // it keeps the percentages of a transform that centres
      appeared.set(element, ["transform", "translate", "scale", "filter", "clip-path"].map((name) => `${name}: ${arrived ? rests.get(name) : "none"}`).join(";"));
    }
    let changes = 0;
    /** @type {Element[]} */
    let added = [];
    const observer = new MutationObserver((records) => {
      changes += records.length;
      added.push(...records.flatMap((record) => [...record.addedNodes]).filter((node) => node instanceof Element).slice(0, 200));
    });
    observer.observe(document, { subtree: true, childList: true, attributes: true });
    function noteMounted() {
      for (const element of added) {
        const box = element.getBoundingClientRect(), hasContent = element.textContent.trim() !== "" || element.matches("img, :has(img, canvas)");
        if (box.height >= 16 && hasContent && getComputedStyle(element).position !== "fixed") mounted.push({ element, top: box.top + scrollY, bottom: box.bottom + scrollY });
      }
      added = [];
    }

    for (let top = 0; top < end;) {
      top = Math.min(top + innerHeight * 0.8, end);
      const before = changes;
      scrollTo({ top, behavior: "instant" });
      for (const { element } of panes) element.dispatchEvent(new Event("scroll"));
      await frame();
      const awaited = [...waiting].some((part) => part.position !== "absolute" && part.style.opacity !== "1" && inSight(part)); // not a hover overlay
      if (awaited || changes > before) await frame();
      if (awaited) { // scroll handlers are often throttled; browser/js/watch.js puts their clock forward
        dispatchEvent(new CustomEvent("esb-hurry", { detail: 100 }));
        await frame();
      }
      for (const part of [...waiting].filter(inSight)) {
        noteAppearance(part);
        if (appeared.has(part.element) && part.style.opacity === "1") waiting.delete(part);
      }
      noteMounted();
    }
    await frame();
    scrollTo({ top: 0, behavior: "instant" });
    await frame();
    observer.disconnect();
    kit.forget();
    return { stirred: true };
  }
);
