// Makes the document as tall as its content where a box scrolls in its place.
// The window keeps its size, so that 100vh still means what a visitor sees.
(
  /** @param {StepKit} kit */
  function unfold(kit) {
    const root = document.scrollingElement ?? document.documentElement;
    const slack = 50;
    /** @param {Element} element */
    const heightOf = (element) => element.getBoundingClientRect().height;
    /** @param {number} height */
    const exactly = (height) => `height: ${height}px; min-height: ${height}px; max-height: none; box-sizing: border-box; transition: none`;
    /** @param {Part} part */
    const holdsPage = (part) => part.letters > kit.parts()[0].letters / 2;

    /**
     * Whether text follows below a box's edge, as opposed to a closed sheet or a map's tiles.
     * @param {Part} part
     * @param {number} edge
     * @returns {boolean}
     */
    function continuesBelow(part, edge) {
      return part.children.some((child) => {
        const box = child.element.getBoundingClientRect();
        const parked = (child.position === "absolute" || child.position === "fixed") && box.top >= edge - 1;
        if (child.letters === 0 || parked) return false;
        return box.top >= edge || (child.style.overflowY === "visible" && continuesBelow(child, edge));
      });
    }

    /**
     * How much of the page a part keeps out of the document's height.
     * @param {Part} part
     */
    function withheld(part) {
      const { element, style } = part, fixed = part.position === "fixed";
      const windows = !part.parent || (element === document.body && !fixed && part.parent.style.overflow === "visible");
      if (part.veil || windows || (!fixed && style.overflowY === "visible")) return 0;
      const box = element.getBoundingClientRect();
      const large = box.width >= innerWidth * 0.45 && box.height >= Math.min(innerHeight / 2, 400);
      const inWindow = box.top < innerHeight && box.left < innerWidth - slack && box.right > slack;
      if (!large || !inWindow) return 0;
      const more = Math.max(element.scrollHeight - element.clientHeight, fixed ? box.bottom - innerHeight : 0);
      if (kit.memory.grown.has(element)) return box.height > kit.options.limit ? 0 : more;
      if (more <= slack) return 0;
      const pageScrolls = root.scrollHeight > innerHeight + slack, standsForPage = holdsPage(part) && box.height >= innerHeight * 0.7;
      if (/auto|scroll/.test(style.overflowY)) return !pageScrolls || (standsForPage && root.scrollHeight < innerHeight * 1.5) || (standsForPage && fixed) ? more : 0;
      // A script moves the content of this one.
      const pinned = fixed || kit.ancestors(part).some((above) => above.position === "fixed");
      return standsForPage && (pinned || !pageScrolls) && continuesBelow(part, Math.min(box.bottom, innerHeight)) ? more : 0;
    }

    /** @param {Part} pane */
    function grow(pane) {
      const chain = [pane, ...kit.ancestors(pane)];
      const boxes = new Map(chain.flatMap((part) => part.children).concat(chain).map((part) => [part, part.element.getBoundingClientRect()]));
      /** @param {Part} part */
      const before = (part) => /** @type {DOMRect} */ (boxes.get(part));
      const more = Math.min(pane.element.scrollHeight - pane.element.clientHeight, kit.options.limit);
      const moved = /auto|scroll/.test(pane.style.overflowY) ? [] : [pane, ...pane.children].filter((part) => part.letters > pane.letters / 2);
      for (const { element } of moved) kit.force(element, "unmoved", "transform: none; translate: none", { value: "" });
      for (const part of chain) {
        const { element } = part, old = before(part);
        if (part.position === "fixed") kit.force(element, "unfixed", "position: absolute", { value: "" });
        const endsWithPane = old.bottom >= before(pane).bottom - 1 && old.bottom < before(pane).bottom + more;
        if (more > 0 && endsWithPane && heightOf(element) < old.height + more - 1) kit.force(element, "grown", exactly(old.height + more));
        // A sidebar goes down to the end, as it did in the window.
        for (const beside of more > 0 ? part.parent?.children ?? [] : []) {
          const box = before(beside), apart = box.right <= old.left + 1 || box.left >= old.right - 1;
          const asTall = box.width > 0 && box.height >= innerHeight / 2 && Math.abs(box.bottom - old.bottom) <= 1;
          if (apart && asTall && beside.position !== "fixed" && heightOf(beside.element) < box.height + more - 1) kit.force(beside.element, "grown", exactly(box.height + more));
        }
      }
      // A height of 100% meant the pane as it was.
      for (const child of pane.children.filter((part) => Math.abs(heightOf(part.element) - before(part).height) > 1)) {
        kit.force(child.element, "kept", `${exactly(before(child).height)}; flex-grow: 0`);
      }
      kit.memory.grown.add(pane.element);
    }

    // Chromium skips these while they are out of sight, and guesses their height.
    for (const { element } of kit.parts().filter((part) => part.style.contentVisibility === "auto")) {
      kit.force(element, "drawn", "content-visibility: visible; contain: layout style paint", { value: "" });
    }
    const maxNesting = 3;
    for (let round = 0; round < maxNesting; round++) {
      const [pane] = kit.parts().map((part) => ({ part, more: withheld(part) })).filter(({ more }) => more > 1).sort((a, b) => b.more - a.more);
      if (!pane) return;
      grow(pane.part);
    }
  }
);
