// Scrolls through the page and back, so that lazy images load and content that
// fades in is shown.
(
  /**
   * @param {number} limit how far down the screenshot reaches
   * @param {boolean} listens whether a script watches the scrolling
   * @returns {Promise<boolean>} whether the page was given cause to change
   */
  async function reveal(limit, listens) {
    const frame = () => new Promise((done) => { requestAnimationFrame(() => setTimeout(done)); setTimeout(done, 200); });
    let stirred = false;
    for (const element of document.querySelectorAll("img[loading=lazy i], iframe[loading=lazy i]")) {
      if (element.getClientRects().length > 0 && element.getBoundingClientRect().top + scrollY < limit) {
        element.setAttribute("loading", "eager");
        stirred = true;
      }
    }
    const root = document.scrollingElement ?? document.documentElement;
    // The first height is the end: a feed that grows as it is read has none.
    const end = Math.min(root.scrollHeight, limit) - innerHeight;
    if (!listens || end <= 0) {
      scrollTo({ top: 0, behavior: "instant" });
      return stirred;
    }

    const elements = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("body [class], body [style], body [data-aos]"));
    const faded = new Set([...elements].filter((element) => {
      const style = getComputedStyle(element);
      return style.opacity === "0" && style.position !== "fixed" && element.getBoundingClientRect().top > innerHeight / 2;
    }));
    /** @param {Element} element */
    function inSight(element) {
      const box = element.getBoundingClientRect();
      return box.top < innerHeight && box.bottom > 0;
    }
    /** @type {HTMLElement[]} */
    const shown = [];
    for (let top = 0; top < end;) {
      top = Math.min(top + innerHeight * 0.8, end);
      scrollTo({ top, behavior: "instant" });
      await frame();
      await frame();
      const awaited = [...faded].some((element) => inSight(element) && getComputedStyle(element).position !== "absolute"); // not a hover overlay
      if (awaited) await new Promise((done) => setTimeout(done, 100)); // scroll handlers are often throttled
      for (const element of faded) {
        if (element.getAnimations().length > 0 || getComputedStyle(element).opacity !== "0") {
          faded.delete(element);
          shown.push(element);
        }
      }
    }
    scrollTo({ top: 0, behavior: "instant" });
    // Some effects hide their element again once it is out of sight.
    for (const element of shown) {
      element.style.setProperty("opacity", "1", "important");
      if (element.hasAttribute("data-aos")) element.style.setProperty("transform", "none", "important");
    }
    return true;
  }
);
