// Presses what may open a menu, a dialog or a tab, records what changes, and
// puts the page back. The tab must be one that sends nothing.
(
  /**
   * @param {Tree.Reader} reader
   * @param {Tree.Triggers} triggers
   * @param {Tree.Parts} parts
   * @param {Tree.Plan} plan
   */
  async function states({ page, cascade }, triggers, { waiting, scrolling, sorting, paging, exclusive }, plan) {
    /** @typedef {Map<number, Tree.Change>} Changes by node */
    const maxDepth = 2, hoverPatienceMS = 550, noticeableMS = 200;
    const { nodes, index, contexts } = page;
    const deadline = performance.now() + plan.max_ms;
    /** @type {Tree.State[]} */
    const found = [];
    /** @type {Tree.Unfolded[]} */
    const unfolded = [];
    /** @type {string[]} */
    const unopened = [];
    const pressed = new Set(), pointedAt = new Set(), inert = new Map(), done = new Set(plan.done);
    /** @type {MutationRecord[]} */
    const records = [];
    /** @type {Set<Element>} */
    const touched = new Set();

    // A press that takes most of the page away has crashed the app, or left the page.
    const sample = [...index.keys()].filter((_, i) => i % Math.ceil(index.size / 50) === 0);
    let wrecked = false;

    const still = new CSSStyleSheet();
    still.replaceSync("esb-own {} *, ::before, ::after { transition-duration: 0s !important; transition-delay: 0s !important; scroll-behavior: auto !important }");
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, still];
    /** @type {any} */ (window).navigation?.addEventListener("navigate", (/** @type {Event} */ event) => event.preventDefault());
    addEventListener("submit", (event) => event.preventDefault(), true);
    for (const type of ["change", "beforetoggle"]) addEventListener(type, ({ target }) => target instanceof Element && touched.add(target.parentElement ?? target), true);

    const observer = new MutationObserver((list) => records.push(...list));
    const roots = [document, ...[...index.keys()].flatMap((element) => element.shadowRoot ?? [])];
    roots.forEach((root) => observer.observe(root, { subtree: true, childList: true, attributes: true, attributeOldValue: true }));
    /** @type {Set<Node>} What changes by itself, as a carousel does, is no answer to a press. */
    const restless = new Set();
    const { work, idle, learnt } = waiting(records, restless, touched, plan.answers);
    await idle();

    /** @type {Tree.Watch["edits"]} */
    function edits(since) {
      /** @type {Map<string, Tree.Edit | null>} */
      const all = new Map();
      for (const { target, attributeName: attribute, oldValue } of records.slice(since)) {
        const node = index.get(/** @type {Element} */ (target));
        if (!attribute || node === undefined || !(target instanceof Element) || restless.has(target) || all.has(`${node} ${attribute}`)) continue;
        const refitted = target.localName === "canvas" && attribute !== "class"; // a chart follows its box
        const now = target.getAttribute(attribute), incidental = now === oldValue || attribute === "tabindex" || refitted || isScrollLock(target, attribute, oldValue);
        all.set(`${node} ${attribute}`, incidental ? null : { node, attribute, value: attribute === "style" ? page.styleOf(target) : (now ?? "").slice(0, 2048), removed: now === null });
      }
      return [...all.values()].flatMap((edit) => edit ?? []);
    }

    /**
     * Dialogs lock the page and hide it from screen readers. Looking at all of it again for that would be slow.
     * @param {Element} element
     * @param {string | null} attribute
     * @param {string | null} old
     */
    function isScrollLock(element, attribute, old) {
      if (attribute === "inert" || attribute === "data-aria-hidden" || (attribute === "aria-hidden" && old === null)) return true;
      const added = [...element.classList].filter((name) => !old?.split(/\s+/).includes(name));
      return element.matches("html, body") && (attribute === "class" ? added.join() === "modal-open" : /^(style|data-(bs-|scroll-lock))/.test(attribute ?? ""));
    }

    /**
     * The outermost elements under which something may look different.
     * @param {number} since an index into records
     */
    function disturbed(since) {
      const all = new Set(touched);
      for (const { type, target, attributeName, addedNodes, oldValue } of records.slice(since)) {
        if (restless.has(target)) continue;
        if (type === "childList") {
          addedNodes.forEach((node) => node instanceof Element && all.add(node));
        } else if (target instanceof Element && target.getAttribute(attributeName ?? "") !== oldValue && !isScrollLock(target, attributeName, oldValue)) {
          const stylesSiblings = attributeName !== "style" && target.parentElement?.parentElement?.parentElement;
          all.add((stylesSiblings && target.parentElement) || target);
        }
      }
      return [...all].filter((element) => {
        for (let above = page.parentOf(element); above; above = page.parentOf(above)) {
          if (all.has(above)) return false;
        }
        return element.isConnected && contexts.has(page.parentOf(element));
      });
    }

    /**
     * What an element's ancestors pass down to it now.
     * @param {Element} element
     * @returns {Tree.Context}
     */
    function around(element) {
      const parent = page.parentOf(element);
      return parent ? page.look(parent, around(parent)).inner : /** @type {Tree.Context} */ (contexts.get(null));
    }

    /**
     * The nodes that were in sight and have left the document.
     * @param {number} since
     */
    function removedSince(since) {
      const removed = records.slice(since).flatMap((record) => (restless.has(record.target) ? [] : [...record.removedNodes]));
      return removed.flatMap((node) => (node.isConnected ? [] : (index.get(/** @type {Element} */ (node)) ?? []))).filter((at) => !nodes[at].hidden && !nodes[at].opened_by);
    }

    /** @type {Map<Element, number>} The nodes at rest of the elements that a script fills in, such as a dialog's title. */
    const blanks = new Map();

    /** @param {MutationRecord} record */
    function refills({ target, addedNodes, attributeName }) {
      if (!(target instanceof Element) || restless.has(target) || target.childElementCount > 0) return false;
      return target.localName === "img" ? attributeName === "src" : addedNodes.length > 0;
    }

    /**
     * Compares the page with how it was.
     * @param {number} since
     * @param {Changes} open what the states around this one have changed
     */
    function compare(since, open) {
      /** @type {Changes} */
      const changes = new Map();
      /** @type {Element[]} */
      const panels = [];
      let concealed = 0;
      const refilled = new Set(records.slice(since).filter(refills).map(({ target }) => target));
      /**
       * @param {Element} element
       * @param {Tree.Context} outer
       * @param {boolean} inPanel
       */
      function visit(element, outer, inPanel) {
        const at = index.get(element);
        const parent = index.get(page.parentOf(element) ?? element);
        const isRefilled = inPanel && refilled.has(element) && at !== undefined;
        // An element that was added to open something, now or earlier, that has moved, or that has other words.
        if (at === undefined || isRefilled || (nodes[at].parent !== parent && nodes[at].parent >= 0) || (nodes[at].opened_by && !open.has(at))) {
          if (parent === undefined || !page.childrenOf(page.parentOf(element) ?? element).includes(element)) return;
          const isFolded = inPanel && element.closest("details:not([open])") !== null;
          if (!element.checkVisibility() && getComputedStyle(element).display !== "contents" && !isFolded) return;
          if (isRefilled && !nodes[at].opened_by) blanks.set(element, at);
          const first = nodes.length, blank = blanks.get(element);
          page.add(element, parent, outer);
          if (blank !== undefined) changes.set(blank, { node: blank, style: nodes[blank].style, hidden: true, removed: true });
          if (!isFolded && blank === undefined && nodes.slice(first).every((node) => node.hidden || node.box?.[3] === 1)) return void nodes.splice(first).forEach(() => index.delete(element));
          for (let i = first; i < nodes.length; i++) {
            nodes[i].opened_by = found.length + 1;
            changes.set(i, { node: i, style: nodes[i].style, box: nodes[i].box, hidden: nodes[i].hidden });
          }
          return void panels.push(element);
        }
        const { style, box, hidden, inner } = page.look(element, outer);
        const was = open.get(at) ?? nodes[at];
        const revealed = Boolean(was.hidden) && !hidden;
        const restyled = style !== was.style && element.localName !== "canvas"; // a chart follows its box when it gets to it
        if (restyled || hidden !== Boolean(was.hidden)) changes.set(at, { node: at, style, box, hidden });
        if (revealed && !inPanel) panels.push(element);
        concealed += Number(hidden && !was.hidden);
        for (const child of page.childrenOf(element)) {
          if (child instanceof Element) visit(child, inner, inPanel || revealed);
        }
      }
      for (const root of disturbed(since)) visit(root, around(root), false);
      for (const at of removedSince(since)) {
        changes.set(at, { node: at, style: nodes[at].style, hidden: true, removed: true });
        concealed++;
      }
      return { changes, panels, concealed };
    }

    /**
     * Takes back what closing has left. No node is removed: a framework that then misses its own would crash.
     * @param {number} since
     * @param {boolean} closed whether the page has put its own nodes back
     */
    function undo(since, closed) {
      for (const { type, target, attributeName, oldValue, addedNodes, removedNodes, nextSibling } of records.slice(since).reverse()) {
        if (restless.has(target) || (type === "childList" && closed)) continue;
        if (type === "childList") {
          addedNodes.forEach((node) => node instanceof HTMLElement && node.style.setProperty("display", "none", "important"));
          removedNodes.forEach((node) => node instanceof Element && index.has(node) && target.insertBefore(node, nextSibling?.parentNode === target ? nextSibling : null));
        } else if (target instanceof Element && attributeName) {
          if (oldValue === null) target.removeAttribute(attributeName);
          else if (attributeName === "style") /** @type {HTMLElement} */ (target).style.cssText = oldValue;
          else target.setAttribute(attributeName, oldValue);
        }
      }
      observer.takeRecords();
      records.length = since;
    }

    /**
     * Whether the site's own :hover rule shows what follows an element. Then no script is waited for.
     * @param {Element} element
     */
    function opensByRule({ nextElementSibling: panel }) {
      const style = cascade.styles[nodes[(panel && index.get(panel)) ?? 0].style ?? 0];
      return style.some((block) => block.state?.startsWith("ancestor-hover"));
    }

    /**
     * @param {Tree.Candidate} candidate
     * @param {Changes} open
     * @param {number} within the number of the state that shows the element, or 0
     * @param {number} depth
     */
    async function tryOut({ element, hover }, open, within, depth) {
      const since = records.length, path = triggers.path(element), trigger = index.get(element) ?? 0;
      const selected = element.closest("[role=tablist], ul")?.querySelector("[aria-selected=true], .active");
      const wasExpanded = element.ariaExpanded === "true" && !element.matches("[aria-haspopup], [class*=close i]");
      touched.clear();
      const patience = hover && !opensByRule(element) ? hoverPatienceMS : 0;
      const name = `${hover} ${path} ${element.getAttribute("class")} ${element.textContent.trim().slice(0, 60)}`;
      const scrolledTo = scrollY;
      const waited = await work(() => (hover ? triggers.point(element, true) : triggers.press(element)), { name, patience });
      // A press may scroll, as one on a label does to its field. What scrolling shows is not what it opens.
      if (scrollY !== scrolledTo) await work(() => scrollTo(scrollX, scrolledTo), { name: "", frames: 2 });
      wrecked = sample.filter((e) => !e.isConnected).length > sample.length / 2;
      const isTab = element.matches("[role=tab], [aria-expanded], [data-toggle=tab], [data-bs-toggle=tab], [data-bs-toggle=pill]");
      // Paging, sorting and deleting replace a page's content. They open nothing.
      const isOneOfRow = element.matches("button + button") && /\p{L}/u.test(element.textContent); // a plain tab may swap a title, a text and a picture
      if (wrecked || (!isTab && removedSince(since).length > (isOneOfRow ? 4 : 2))) return false;
      const { changes, panels, concealed } = compare(since, open);
      // Inside a menu, a press that only hides something has closed that menu, unless it has folded its own group.
      const differs = panels.length > 0 || (concealed > 0 && !hover && (depth === 0 || (wasExpanded && element.checkVisibility({ visibilityProperty: true }))));
      let closed = !differs;
      if (differs) {
        const number = found.push({ trigger, path, within, hover, delayed: hover && waited >= noticeableMS, changes: [...changes.values()], edits: edits(since) });
        const shown = new Map([...open, ...changes]);
        const isInFlow = panels.every((panel) => /static|relative/.test(getComputedStyle(panel).position) && element.parentElement?.parentElement?.parentElement?.contains(panel));
        if (isInFlow && !hover && depth === 0 && !element.matches("summary, [role=tab]:not([aria-expanded])")) unfolded.push({ element, panels, state: found[number - 1] });
        for (const panel of depth < maxDepth ? panels : []) await explore(panel, shown, number, depth + 1);
        const returns = isTab && selected && selected !== element && !element.hasAttribute("aria-expanded");
        const ways = hover ? [() => triggers.point(element, false)] : triggers.dismiss(element, panels);
        for (const [i, act] of (returns ? [() => triggers.press(selected)] : ways).entries()) {
          await work(act, { name: `${name} back ${i}`, patience });
          closed = panels.length > 0 && panels.every((panel) => !panel.isConnected || page.look(panel, around(panel)).hidden);
          if (closed || panels.length === 0) break;
        }
      }
      undo(since, closed);
      return differs;
    }

    /**
     * @param {Element} root
     * @param {Changes} open
     * @param {number} within
     * @param {number} depth
     */
    async function explore(root, open, within, depth) {
      const shown = (/** @type {Element} */ e) => index.has(e) && !(open.get(index.get(e) ?? 0) ?? nodes[index.get(e) ?? 0]).hidden;
      const candidates = triggers.find(root, shown);
      for (const candidate of candidates.sort((a, b) => a.turn - b.turn)) {
        const { element, sure, hover } = candidate, tried = hover ? pointedAt : pressed;
        const likeness = `${hover} ${element.localName}.${element.getAttribute("class")}`;
        if (tried.has(element) || !(element.isConnected || wrecked) || done.has(triggers.path(element)) || inert.get(likeness) >= (sure ? 3 : 1)) continue;
        const promised = sure && element.matches("[aria-haspopup], [aria-expanded=false]");
        const spent = wrecked || pressed.size >= plan.max_presses || performance.now() > deadline;
        if (!spent) tried.add(element);
        if (!spent && (await tryOut(candidate, open, within, depth))) {
          pointedAt.add(element); // what a press opens needs no second way
          continue;
        }
        if (!spent) inert.set(likeness, (inert.get(likeness) ?? 0) + 1);
        if (spent ? sure : promised || wrecked) unopened.push((element.innerText || element.getAttribute("aria-label") || element.localName).replace(/\s+/g, " ").trim().slice(0, 60));
      }
    }

    const watch = { mark: () => records.length, work, edits, undo };
    const scrolled = plan.scrolls ? await scrolling(page, watch) : [];
    await explore(document.body ?? document.documentElement, new Map(), 0, 0);
    if (!wrecked) await exclusive(unfolded, triggers, watch, deadline);
    const paged = plan.sorts && !wrecked ? await paging(page, triggers, work, deadline) : [];
    const sorted = plan.sorts && !wrecked ? await sorting(page, triggers, work, deadline) : [];
    observer.disconnect();
    return { states: found, scrolled, sorting: sorted, paging: paged, unopened, answers: learnt };
  }
);
