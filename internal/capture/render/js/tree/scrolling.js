// Scrolls down in steps, and records what scripts then do to the parts that stay in
// the window, such as a header that gains a fill.
(
  /**
   * @param {Tree.Page} page
   * @param {Tree.Watch} watch
   * @returns {Promise<Tree.Scrolled[]>}
   */
  async function scrolling({ index }, watch) {
    const stops = [30, 120, 320, 620, 1200];
    const end = (document.scrollingElement ?? document.documentElement).scrollHeight - innerHeight;
    const elements = new Map([...index].map(([element, at]) => [at, element]));
    /** @param {Element} element */
    const floats = (element) => /fixed|sticky/.test(getComputedStyle(element).position);
    /** @param {Tree.Edit} edit */
    function stays({ node, attribute }) {
      const element = /** @type {Element} */ (elements.get(node));
      if (attribute === "style") return floats(element) && element.clientHeight < innerHeight / 2;
      return attribute === "class" && (element.matches("html, body") || floats(element) || [...element.children].some(floats));
    }
    const since = watch.mark();
    /** @param {number} top */
    async function editsAt(top) {
      await watch.work(() => scrollTo({ top, behavior: "instant" }), { frames: 2 });
      return watch.edits(since).filter(stays);
    }

    const final = end > stops[0] ? await editsAt(Math.min(end, stops[stops.length - 1])) : [];
    const atTop = await editsAt(0);
    /** @param {Tree.Edit} a */
    const like = (a) => (/** @type {Tree.Edit} */ b) => a.node === b.node && a.attribute === b.attribute;
    // What stays changed back at the top has only been revealed.
    let waiting = final.filter((edit) => atTop.find(like(edit))?.value !== edit.value);
    /** @type {Tree.Scrolled[]} */
    const found = [];
    for (const [i, top] of stops.entries()) {
      if (waiting.length === 0) break;
      const now = top >= end || i === stops.length - 1 ? waiting : await editsAt(top);
      const due = waiting.filter((edit) => now.some(like(edit)));
      if (due.length > 0) found.push({ after: Math.min(((stops[i - 1] ?? 0) + top) / 2, end - 1), edits: due });
      waiting = waiting.filter((edit) => !due.includes(edit));
    }
    if (scrollY > 0) await editsAt(0);
    watch.undo(since, true);
    return found;
  }
);
