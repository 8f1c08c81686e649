// Finds the accordions in which opening one item closes the others, by opening two items of each.
(
  /**
   * @param {Tree.Unfolded[]} unfolded what opened in the page's flow, and closed again
   * @param {Tree.Triggers} triggers
   * @param {Tree.Watch} watch
   * @param {number} deadline by performance.now
   */
  async function exclusive(unfolded, triggers, { mark, work, undo }, deadline) {
    const maxKinds = 3;
    const kinds = Map.groupBy(unfolded, ({ element }) => `${element.parentElement?.localName} ${element.localName}.${element.classList[0]}`);
    /** @param {Tree.Unfolded} item */
    const isOpen = ({ panels }) => panels.some((panel) => panel.checkVisibility({ opacityProperty: true, visibilityProperty: true }) && panel.clientHeight > 1);
    /** @param {Tree.Unfolded} item */
    const press = ({ element }) => work(() => triggers.press(element), {});

    let groups = 0;
    for (const items of [...kinds.values()].filter((kind) => kind.length > 1).slice(0, maxKinds)) {
      const [first, second] = items.filter(({ panels }) => panels.length > 0 && panels.every((panel) => panel.isConnected));
      if (!second || performance.now() > deadline) continue;
      const since = mark();
      await press(first);
      const opened = isOpen(first);
      await press(second);
      if (opened && isOpen(second) && !isOpen(first)) {
        groups++;
        for (const { state } of items) state.group = groups;
      }
      for (const item of [first, second].filter(isOpen)) await press(item);
      undo(since, true);
    }
  }
);
