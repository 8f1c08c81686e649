// Waits for the page to answer a press, and reports what has changed since aim.js.
(
  /**
   * @param {Controls.Kit} kit
   * @param {{depth: number, closing: boolean}} how which press, and whether the page should be going back to rest
   */
  async function watch(kit, { depth, closing }) {
    const rest = kit.memory.rests[depth];
    // A menu may wait for the pointer to stay. Frames are counted too, since a busy machine has few.
    const patienceMS = closing ? 150 : 700, leastFrames = closing ? 3 : 8, longestMS = 3000;
    const spot = (/** @type {Controls.Sight} */ { text, box }) => `${text} ${Math.round(box.X)} ${Math.round(box.Y)}`;

    /** @param {Controls.Box} box the trigger's own icon and words often change */
    const isOnTrigger = ({ X, Y, W, H }) => X >= rest.trigger.left - 2 && X + W <= rest.trigger.right + 2 && Y >= rest.trigger.top - 2 && Y + H <= rest.trigger.bottom + 2;

    function changes() {
      const now = kit.survey(), spots = new Set([...now.values()].filter((sight) => sight.reached).map(spot));
      // A framework may draw the same thing again with new nodes.
      const redrawn = new Set([...rest.sights].filter(([node, sight]) => sight.reached && !node.isConnected).map(([, sight]) => spot(sight)));
      /** @type {{shown: Controls.Sight[], beyond: Controls.Sight[], hidden: number, moved: number}} */
      const found = { shown: [], beyond: [], hidden: 0, moved: 0 };
      for (const [node, sight] of now) {
        const before = rest.sights.get(node), isSame = before?.text === sight.text;
        found.moved += Number(isSame && sight.reached && Math.abs(before.box.Y - sight.box.Y) > 8);
        if (isOnTrigger(sight.box) || redrawn.has(spot(sight)) || (isSame && before.reached)) continue;
        if (sight.reached) found.shown.push(sight);
        else if (!isSame || Math.abs(before.box.X - sight.box.X) > 24) found.beyond.push(sight);
      }
      for (const [node, sight] of rest.sights) {
        found.hidden += Number(sight.reached && !isOnTrigger(sight.box) && !now.get(node)?.reached && !(spots.has(spot(sight)) && !node.isConnected));
      }
      return found;
    }

    const start = performance.now();
    let found, changed;
    for (let frames = 1, seen = ""; ; frames++) {
      await kit.frame();
      found = changes();
      changed = found.shown.length + found.beyond.length + found.hidden > 0;
      const waited = performance.now() - start, isStill = seen === (seen = JSON.stringify(found));
      const isAnswer = closing ? found.shown.length + found.hidden === 0 : isStill && frames >= 3 && (found.shown.length > 0 || (changed && waited > patienceMS / 2));
      if (isAnswer || (isStill && frames >= leastFrames && waited > patienceMS) || waited > longestMS) break;
    }
    const left = location.pathname !== rest.address;
    if (closing) return { ...found, left };
    const fields = [...kit.fields()].flatMap(([element, field]) => (rest.fields.has(element) ? [] : field));
    const sights = kit.survey();
    const anchors = [...sights].flatMap(([node, { reached }]) => (reached && !rest.sights.get(node)?.reached && node.parentElement?.closest("a[href]")) || []);
    const links = [...new Set(anchors)].filter((a) => a instanceof HTMLAnchorElement).map((a) => (
      { href: a.getAttribute("href"), url: a.href, words: kit.labelOf(a), acts: a.matches("[data-method], [data-turbo-method], [data-confirm]") }
    ));
    return { ...found, fields, links, left, lightened: kit.lightnessOf(sights) - rest.lightness };
  }
);
