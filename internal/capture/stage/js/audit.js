// Says what the picture should show, and what it is known to lack.
(
  /** @param {StepKit} kit */
  function audit(kit) {
    const maxSamples = 400;
    const parts = kit.parts(), { appeared, mounted } = kit.memory;
    const texts = parts.filter((part) => part.own > 0 && !part.veil);
    const stride = Math.ceil(texts.length / maxSamples), range = new Range();
    /** @type {{x: number, y: number, width: number, height: number, letters: number}[]} */
    const samples = [];
    /** @type {Map<Part, number>} */
    const scrolledAway = new Map();
    let sampled = 0;
    for (const part of texts.filter((_, i) => i % stride === 0)) {
      range.selectNodeContents(part.texts[0]);
      const whole = range.getBoundingClientRect(), box = kit.exposed(part, whole);
      // A long text must not outweigh all the others.
      const letters = Math.min(part.own, 200);
      sampled += letters;
      if (box) {
        const unpainted = part.style.color === "rgba(0, 0, 0, 0)" || part.style.clip !== "auto";
        const belowWindow = box.top >= innerHeight && kit.ancestors(part).concat(part).some((above) => above.position === "fixed");
        if (!unpainted && !belowWindow) samples.push({ x: box.x + scrollX, y: box.y + scrollY, width: box.width, height: box.height, letters });
        continue;
      }
      const pane = kit.ancestors(part).find(({ element, style }) => style.overflowY !== "visible" && element.clientHeight >= innerHeight / 3 && element.getBoundingClientRect().bottom <= whole.top);
      if (pane && kit.exposed(pane)) scrolledAway.set(pane, (scrolledAway.get(pane) ?? 0) + letters);
    }
    // A menu that scrolls is no loss, and a pane with much of the page's text is.
    const panes = [...scrolledAway].filter(([pane, letters]) => letters > sampled * 0.25 && !pane.element.closest("nav, aside") && !pane.element.querySelector(":scope > nav"));
    const frames = parts.filter(({ element, pictorial }) => pictorial && element.clientHeight >= innerHeight * 0.7 && element.clientWidth >= innerWidth / 2);
    const overflows = [...panes.map(([{ element }]) => element.scrollHeight - element.clientHeight), ...frames.map(({ element }) => kit.memory.frames.get(element)?.overflow ?? 0)];
    const hidden = Math.max(0, ...overflows.filter((length) => length > 50));

    const gone = mounted.filter(({ element, top }) => !element.isConnected && top > innerHeight);
    const filled = gone.length === 0 ? [] : parts.filter((part) => (part.own > 0 || part.pictorial) && !part.veil && part.position !== "fixed").map(({ element }) => element.getBoundingClientRect());
    const unmounted = gone.filter(({ top, bottom }) => !filled.some((box) => box.top + scrollY < bottom && box.bottom + scrollY > top)).length;

    /** @param {Part} part */
    function isPicture(part) {
      const box = !part.veil && (part.pictorial || (part.children.length === 0 && part.style.backgroundImage.includes("url("))) && kit.exposed(part);
      return box && box.width * box.height > 40000;
    }
    const letters = samples.reduce((sum, sample) => sum + sample.letters, 0) * stride;
    return {
      samples, hidden, unmounted,
      hidAgain: [...appeared.keys()].filter((element) => element.isConnected && kit.isVeil(getComputedStyle(element))).length,
      bare: letters < 120 && !parts.some(isPicture),
    };
  }
);
