// Finds a control by its place, role and label, scrolls to it, and notes how the page is before the press.
(
  /**
   * @param {Controls.Kit} kit
   * @param {Controls.Mark} wanted
   * @param {{original: boolean, moved: boolean, depth: number}} how whether the markup is the mark's own, whether
   * the mark is of another width, and how many controls are open around it
   */
  async function aim(kit, wanted, { original, moved, depth }) {
    const pressable = "a, button, summary, label, [role=button], [role=tab], [role=menuitem], [role=combobox], [aria-expanded], [aria-haspopup], [onclick]";
    const key = (/** @type {string} */ words) => words.replace(/\s+/g, "").toLowerCase().slice(0, 40);
    const ratio = (/** @type {number} */ a, /** @type {number} */ b) => Math.min(a, b) / Math.max(a, b, 1);
    const classes = new Set(wanted.classes.split(/\s+/).filter(Boolean)), label = key(wanted.label);

    /**
     * How well an element fits, or 0 if it cannot be the one.
     * @param {Element} element
     */
    function fit(element) {
      if ((original && element.localName !== wanted.tag) || !element.checkVisibility({ visibilityProperty: true })) return 0;
      const { X, Y, W, H } = kit.boxOf(element.getBoundingClientRect(), true), { box } = wanted;
      if (W < 2 || H < 2 || X + W <= 0 || X >= Math.max(innerWidth, box.X + box.W)) return 0;
      const size = ratio(W, box.W) * ratio(H, box.H), takesPress = element.matches(pressable) || getComputedStyle(element).cursor === "pointer";
      if (!original && !takesPress && size < 0.3) return 0;
      const across = X + W / 2 - box.X - box.W / 2, down = Y + H / 2 - box.Y - box.H / 2, distance = Math.hypot(across, down);
      // Far down a page, all that stands above may have pushed it along.
      const isNear = Math.abs(across) <= 48 + box.W / 2 && Math.abs(down) <= 32 + box.Y / 10 && size > 0.15;
      const isNamed = label !== "" && [kit.labelOf(element), element.textContent, element.ariaLabel ?? ""].some((words) => key(words) === label);
      const shared = [...element.classList].filter((name) => classes.has(name)).length, most = Math.max(classes.size, element.classList.length);
      const kin = most === 0 ? 1 : shared / most;
      const isPossible = moved ? kin >= 0.5 && (isNamed || (label === "" && classes.size > 0)) : isNamed || isNear;
      const place = 3 / (1 + (distance / 40) ** 2) + 1 / (1 + distance / 400);
      return isPossible ? place + 2 * size + 3 * Number(isNamed) + 1.5 * Number(takesPress) + (original ? 2 * kin : 0) : 0;
    }

    /** Waits until scrolling has stopped revealing things. */
    async function calm() {
      const count = () => [...kit.survey().values()].filter((sight) => sight.reached).length;
      for (let round = 0, seen = -1; round < 10; round++) {
        await kit.frame();
        if (seen === (seen = count())) break;
      }
    }

    /**
     * A point of the element that nothing else lies on.
     * @param {Element} element
     */
    function pointOn(element) {
      const { left, top, width, height } = element.getClientRects()[0] ?? element.getBoundingClientRect();
      const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
      const points = [[0.5, 0.5], [0.15, 0.5], [0.85, 0.5], [0.5, 0.15], [0.5, 0.85]].map(([x, y]) => ({ x: left + x * width, y: top + y * height }));
      const open = points.find(({ x, y }) => element.contains(root.elementFromPoint(x, y)));
      return { ...(open ?? points[0]), open: open !== undefined };
    }

    if (depth === 0 && (scrollX !== 0 || scrollY !== 0)) {
      scrollTo({ left: 0, top: 0, behavior: "instant" });
      await calm();
    }
    let element = null, best = 0;
    for (const candidate of kit.elements()) {
      const fits = fit(candidate);
      if (fits > best) [element, best] = [candidate, fits];
    }
    if (!element) return null;
    /** @type {Controls.Mark} */
    const mark = {
      box: kit.boxOf(element.getBoundingClientRect(), true), label: kit.labelOf(element),
      tag: element.localName, classes: element.getAttribute("class") ?? "", selector: kit.selectorOf(element),
    };
    // A menu may flip upwards near the window's end, so one low in the window is brought to the middle too.
    if (!pointOn(element).open || element.getBoundingClientRect().top > innerHeight * 0.6) {
      element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
      await calm();
    }
    const trigger = element.getBoundingClientRect(), { x, y } = pointOn(element);
    const sights = kit.survey();
    kit.memory.rests[depth] = { sights, fields: new Set(kit.fields().keys()), trigger, address: location.pathname, lightness: kit.lightnessOf(sights) };
    return { mark, is_select: element.matches("select, :has(> select:not([aria-hidden]))"), in_window: kit.boxOf(trigger), x: x - (visualViewport?.offsetLeft ?? 0), y: y - (visualViewport?.offsetTop ?? 0) };
  }
);
