// Presses the heads of the page's tables, and records those that put the rows in another order.
// A table is left as the last press has sorted it, so this comes after everything else.
(
  /**
   * @param {Tree.Page} page
   * @param {Tree.Triggers} triggers
   * @param {Tree.Watch["work"]} work
   * @param {number} deadline by performance.now
   * @returns {Promise<Tree.Sorting[]>}
   */
  async function sorting({ nodes, index }, triggers, work, deadline) {
    const maxTables = 6, maxHeads = 30, maxMisses = 3;
    const tables = "table, [role=table], [role=grid]", heads = "thead th, thead td, tr:first-child > th, [role=columnheader]";
    /** @param {Element} element */
    const isShown = (element) => nodes[index.get(element) ?? -1]?.hidden === false;

    /**
     * What a visitor would press in a head, or null where it does not look like a control.
     * @param {Element} head
     */
    function controlIn(head) {
      const inner = head.querySelector("button:not([aria-haspopup], [role=checkbox]), a[href], [role=button], [data-sort]");
      const pressable = head.matches("[aria-sort], [data-sort], [onclick], [tabindex]") || getComputedStyle(head).cursor === "pointer";
      return head.querySelector("input, select") ? null : inner ?? (pressable ? head : null);
    }

    /** @param {Element} table */
    const rowsOf = (table) => [...table.querySelectorAll("tr, [role=row]")].filter((row) => !row.querySelector(heads)).map((row) => row.textContent);

    /**
     * The first press may ask for the order that the rows have already.
     * @param {Element} table
     * @param {Element} head
     */
    async function reorders(table, head) {
      const before = rowsOf(table);
      for (let presses = 0; presses < 2; presses++) {
        await work(() => triggers.press(controlIn(head) ?? head), {});
        const after = rowsOf(table);
        if (after.length === before.length && after.some((row, i) => row !== before[i])) return true;
      }
      return false;
    }

    /** @type {Tree.Sorting[]} */
    const found = [];
    const candidates = [...index.keys()].filter((element) => element.matches(tables) && isShown(element))
      .map((table) => ({ table, controls: [...table.querySelectorAll(heads)].filter((head) => head.closest(tables) === table && isShown(head) && controlIn(head)) }))
      .filter(({ table, controls }) => controls.length > 0 && rowsOf(table).length > 1);
    for (const { table, controls } of candidates.slice(0, maxTables)) {
      const sorters = [];
      for (const [tried, head] of controls.slice(0, maxHeads).entries()) {
        if (performance.now() > deadline || (sorters.length === 0 && tried === maxMisses)) break;
        if (await reorders(table, head)) sorters.push(index.get(head) ?? 0);
      }
      if (sorters.length > 0) found.push({ table: index.get(table) ?? 0, heads: sorters });
    }
    return found;
  }
);
