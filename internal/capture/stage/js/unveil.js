// Shows content that keeps its place in the page and is still invisible: it hid
// again once it was out of sight, or waits for a script that will not come.
(
  /** @param {StepKit} kit */
  function unveil(kit) {
    const { appeared } = kit.memory;
    const visible = "opacity: 1; visibility: visible", inPlace = "transform: none; translate: none; scale: none; filter: none; clip-path: none";
    for (const element of [document.documentElement, document.body]) {
      if (element && getComputedStyle(element).display === "none") kit.force(element, "revealed", "display: block", { value: "page" });
    }
    for (const [element, declarations] of appeared) {
      const hidAgain = element.isConnected && kit.isVeil(getComputedStyle(element));
      if (!hidAgain) continue;
      kit.force(element, "revealed", `${visible};${declarations}`);
      element.setAttribute("data-esb-rests", declarations.split(";")[0]);
    }

    /**
     * Whether a veil leaves a hole, unlike a closed menu, a hover overlay or a slide under another.
     * @param {Part} veil
     */
    function leavesHole(veil) {
      const { element } = veil, box = kit.exposed(veil);
      if (veil.letters > kit.parts()[0].letters * 0.9) return true;
      const layered = [veil, ...kit.ancestors(veil)].some((part) => /absolute|fixed/.test(part.position) && part.letters < kit.parts()[0].letters / 2);
      if (!box || layered || element.matches("[aria-hidden=true], [inert], [role=tabpanel], [role=tooltip], [role=menu], [role$=dialog]")) return false;
      return !veil.parent?.children.some((other) => {
        const beside = other.element.getBoundingClientRect();
        const shared = Math.max(0, Math.min(box.right, beside.right) - Math.max(box.left, beside.left)) * Math.max(0, Math.min(box.bottom, beside.bottom) - Math.max(box.top, beside.top));
        return !other.veil && other.letters > 0 && shared > box.width * box.height / 2;
      });
    }
    const maxNesting = 3, maxVeils = 500;
    for (let round = 0; round < maxNesting; round++) {
      kit.endAnimations();
      const parts = kit.parts();
      const holes = parts.filter((part) => part.veil === part && part.letters >= 3).slice(0, maxVeils).filter(leavesHole);
      // A few hidden words are a design: actions that show on hover, or a form's error.
      const letters = holes.reduce((sum, part) => sum + part.letters, 0);
      const isDesign = letters < parts[0].letters * 0.15 || holes.every((part) => part.element.offsetHeight < 40 && part.letters < 40);
      if (isDesign) return;
      for (const { element } of holes) kit.force(element, "revealed", `${visible};${inPlace}`, { value: "waiting" });
    }
  }
);
