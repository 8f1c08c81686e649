// Turns the pages of the page's tables, and records the rows that the further pages hold. Each table is left on its first page.
(
  /**
   * @param {Tree.Page} page
   * @param {Tree.Triggers} triggers
   * @param {Tree.Watch["work"]} work
   * @param {number} deadline by performance.now
   * @returns {Promise<Tree.Paging[]>}
   */
  async function paging({ nodes, index }, triggers, work, deadline) {
    const maxTables = 3, maxRows = 500, maxRowLength = 8000, reach = 4;

    /**
     * The row of page numbers that belongs to a table.
     * @param {HTMLTableElement} table
     */
    function pagerOf(table) {
      for (let above = table.parentElement, steps = 0; above?.querySelectorAll("table").length === 1 && steps < reach; above = above.parentElement, steps++) {
        const pager = above.querySelector("[class*=pagin i], [class*=pager i], [class*=paging i]");
        if (pager && controlFor(pager, 2)) return pager;
      }
      return null;
    }

    /**
     * The control that leads to a page, unless it is a link to another document.
     * @param {Element} pager
     * @param {number} number
     */
    function controlFor(pager, number) {
      const controls = [...pager.querySelectorAll("button, a")].filter((control) => /^(#|javascript:|$)/.test(control.getAttribute("href") ?? ""));
      return controls.find((control) => control.textContent.trim() === String(number));
    }

    /** @type {Tree.Paging[]} */
    const found = [];
    const tables = [...index.keys()].filter((element) => element instanceof HTMLTableElement && element.tBodies[0]?.rows.length > 1 && !nodes[index.get(element) ?? 0].hidden);
    for (const table of /** @type {HTMLTableElement[]} */ (tables)) {
      const pager = found.length < maxTables && pagerOf(table), at = pager && index.get(pager);
      if (!pager || !at) continue;
      const rowsNow = () => [...table.tBodies[0].rows].filter((row) => row.checkVisibility());
      const size = rowsNow().length, cells = rowsNow()[0]?.cells.length, rows = [];
      let number = 2;
      for (let control; (control = controlFor(pager, number)) && rows.length < maxRows && performance.now() < deadline; number++) {
        const before = rowsNow()[0], text = before?.textContent, pressed = control;
        await work(() => triggers.press(pressed), {});
        const [first] = rowsNow();
        if (!first || first.textContent === text || first.cells.length !== cells) break; // it needs its server
        rows.push(...rowsNow().map((row) => row.outerHTML).filter((row) => row.length <= maxRowLength));
      }
      const back = controlFor(pager, 1);
      if (back) await work(() => triggers.press(back), {});
      if (rows.length > 0) found.push({ table: index.get(table) ?? 0, pager: at, size, rows, is_cut: controlFor(pager, number) !== undefined });
    }
    return found;
  }
);
