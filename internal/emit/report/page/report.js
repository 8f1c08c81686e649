// The report's one script. It adds a panel for records and pictures, search and copying
// to a page that can be read without it. It handles the site's words as text only.
(() => {
  "use strict";

  const maxResults = 200;
  const snippetReach = 48;
  const toastMilliseconds = 1600;
  const words = /** @type {HTMLElement} */ (document.currentScript).dataset;

  /**
   * @param {string} selector
   * @param {ParentNode} [root]
   */
  const all = (selector, root = document) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
   */
  const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

  /**
   * Calls back for each click in an element that matches, in place of what the click would do.
   * @param {string} selector
   * @param {(element: HTMLElement) => boolean | void} callback false leaves the click to the browser
   */
  function onClick(selector, callback) {
    document.addEventListener("click", (event) => {
      const element = event.target instanceof Element && event.target.closest(selector);
      const opensNewTab = event.ctrlKey || event.metaKey || event.shiftKey;
      if (element instanceof HTMLElement && !opensNewTab && callback(element) !== false) event.preventDefault();
    });
  }

  // The panel. A modal dialog holds the focus, closes on Esc, and gives the focus back.

  /** @typedef {{title: string, content: Element, wide?: boolean, sought?: string}} Sheet */

  const panel = /** @type {HTMLDialogElement} */ (all("dialog.panel")[0]);
  const [back, title, close, content] = all(".back, h2, .close, .content", panel);
  /** @type {Sheet[]} */
  let sheets = [];

  // An open panel is a step in the browser's history, so that Back closes it and stays on the page.
  const isPanelStep = () => history.state?.panel === true;
  /** True while the step of a panel that was closed some other way is being taken back. */
  let leaving = false;

  function open() {
    panel.showModal();
    if (!leaving && !isPanelStep()) history.pushState({ panel: true }, "");
  }

  panel.addEventListener("close", () => {
    if (panel.open || leaving || !isPanelStep()) return;
    leaving = true;
    history.back();
  });
  addEventListener("popstate", () => {
    if (leaving && panel.open) history.pushState({ panel: true }, ""); // another was opened meanwhile
    else if (!isPanelStep()) panel.close();
    leaving = false;
  });

  /** @param {Sheet} sheet */
  function show(sheet) {
    sheets = panel.open ? [...sheets, sheet] : [sheet];
    const copy = /** @type {Element} */ (sheet.content.cloneNode(true));
    copy.removeAttribute("id");
    title.textContent = sheet.title;
    content.replaceChildren(copy);
    back.hidden = sheets.length === 1;
    panel.classList.toggle("wide", sheet.wide === true);
    if (panel.open) close.focus();
    else open();
    content.scrollTo(0, 0);
    if (sheet.sought) markAll(copy, sheet.sought)[0]?.scrollIntoView({ block: "center" });
  }

  /**
   * @param {string} hash
   * @param {string} [sought]
   */
  function showRecord(hash, sought) {
    const record = document.getElementById(hash.slice(1).replaceAll("%3A", ":"));
    if (!record?.classList.contains("record")) return false;
    show({ title: record.id, content: record, sought });
  }

  /**
   * Marks each place where a text stands, in any letter case.
   * @param {Element} root
   * @param {string} sought
   */
  function markAll(root, sought) {
    const pattern = new RegExp(sought.replace(/[.*+?^${}()|[\]\\]/g, "\\$&"), "gi");
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const ranges = [];
    for (let node; (node = walker.nextNode()); ) {
      for (const match of (node.textContent ?? "").matchAll(pattern)) {
        const range = new Range();
        range.setStart(node, match.index);
        range.setEnd(node, match.index + match[0].length);
        if (node.parentElement?.localName !== "mark") ranges.push(range);
      }
    }
    for (const range of ranges.reverse()) range.surroundContents(create("mark", {}));
    return all("mark", root);
  }

  close.addEventListener("click", () => panel.close());
  back.addEventListener("click", () => show(sheets.splice(-2)[0]));
  panel.addEventListener("click", (event) => {
    if (event.target === panel) panel.close(); // the backdrop
  });
  // Past the last control, a dialog lets Tab go on to the browser's own bar.
  panel.addEventListener("keydown", (event) => {
    if (event.key !== "Tab") return;
    const stops = all("a[href], button:not([hidden]), [tabindex]", panel);
    const [edge, other] = event.shiftKey ? [stops[0], stops.at(-1)] : [stops.at(-1), stops[0]];
    if (document.activeElement !== edge) return;
    event.preventDefault();
    other?.focus();
  });
  onClick("a[href^='#']", (link) => showRecord(link.getAttribute("href") ?? "", link.dataset.sought));
  addEventListener("hashchange", () => showRecord(location.hash));

  // Pictures at full size.

  onClick("a.zoom", (link) => {
    show({ title: link.title, content: create("img", { src: link.getAttribute("href") ?? "", alt: link.title }), wide: true });
  });
  for (const frame of all(".figure-frame")) {
    const [diagram, caption] = all("svg, figcaption", frame);
    const button = create("button", { type: "button", textContent: words.fullSize });
    button.addEventListener("click", () => show({ title: diagram.ariaLabel ?? "", content: diagram, wide: true }));
    caption.append(button);
  }
  const scrollers = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      const scrolls = target.classList.toggle("scrolls", target.scrollWidth > target.clientWidth + 1);
      if (scrolls) target.setAttribute("tabindex", "0");
      else target.removeAttribute("tabindex");
    }
  });
  for (const scroller of all(".picture, .table")) scrollers.observe(scroller);

  // The rest of a list.

  /** @param {Element} button */
  function unfold(button) {
    button.ariaExpanded = "true";
    const rest = /** @type {HTMLElement} */ (button.nextElementSibling);
    rest.tabIndex = -1;
    rest.focus({ preventScroll: true });
  }
  onClick("button.more", unfold);

  // Copying.

  /** @param {HTMLElement} value */
  async function copy(value) {
    getSelection()?.selectAllChildren(value);
    // Over plain HTTP there is no navigator.clipboard.
    const copied = await navigator.clipboard?.writeText(value.textContent ?? "").then(() => true, () => false);
    if (!copied && !document.execCommand("copy")) return;
    const [toast] = all(panel.open ? ".panel .toast" : "body > .toast");
    toast.textContent = words.copied ?? "";
    setTimeout(() => (toast.textContent = ""), toastMilliseconds);
  }
  for (const value of all(".value")) Object.assign(value, { role: "button", tabIndex: 0, title: words.copy });
  onClick(".value", (value) => void copy(value));
  document.addEventListener("keydown", (event) => {
    if (!(event.target instanceof HTMLElement) || !event.target.matches(".value") || !["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    copy(event.target);
  });

  // Commands name the folder as ".". Where the browser knows the path, they work from anywhere.

  /** @param {string} relative */
  function absolute(relative) {
    const path = decodeURIComponent(new URL(relative, location.href).pathname).replace(/^\/(?=[A-Za-z]:)|(?<=.)\/$/g, "");
    return /^[\w./:-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
  }
  if (location.protocol === "file:" && location.host === "") {
    for (const path of all(".command var")) path.textContent = absolute(path.textContent ?? ".");
  }

  // Search, in the page and in the records.

  const [search] = all("search");
  const field = /** @type {HTMLInputElement} */ (all("input", search)[0]);
  const [results, count, list] = all(".results, [role=status], ol", search);

  /** @param {string} text */
  const fold = (text) => text.normalize("NFKC").toLowerCase();

  /** @param {Element} element */
  function textOf(element) {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    const parts = [];
    for (let node; (node = walker.nextNode()); ) parts.push(node.textContent);
    return parts.join(" ").replace(/\s+/g, " ").trim().normalize("NFKC");
  }

  /** @typedef {{element: HTMLElement, label: string, text: string, folded: string}} Entry */
  /** @type {Entry[] | undefined} */
  let index;

  function buildIndex() {
    const units = "h1, h2, h3, h4, h5, summary, p, li, tbody tr, .swatches > div, .others > span, .fonts > div, .specimens > div, .picture";
    const inPage = all(`main > :not(#_records) :is(${units})`).filter((element) => !element.parentElement?.closest(units));
    return [...inPage, ...all("main .record")].map((element) => {
      const label = element.id || (element.closest(".screen, main > section")?.querySelector("h1, h2, h3")?.textContent ?? "");
      const text = textOf(element);
      return { element, label, text, folded: fold(`${element.id} ${text}`) };
    });
  }

  /**
   * Opens what hides an element, and goes there.
   * @param {HTMLElement} element
   */
  function reveal(element) {
    for (let fold = element.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) fold.open = true;
    all("button.more", element).forEach(unfold);
    for (const earlier of all(".found")) earlier.classList.remove("found");
    element.classList.add("found");
    if (element.tabIndex < 0) element.tabIndex = -1;
    element.focus({ preventScroll: true });
    element.scrollIntoView({ block: "center" });
    results.hidden = true;
  }

  /**
   * @param {Entry} entry
   * @param {string} term
   */
  function result({ element, label, text }, term) {
    const start = Math.max(text.toLowerCase().indexOf(term) - snippetReach, 0);
    const snippet = create("span", { textContent: (start > 0 ? "…" : "") + text.slice(start, start + 3 * snippetReach) });
    markAll(snippet, term);
    const button = create("button", { type: "button" });
    button.append(create("small", { textContent: label }), snippet);
    button.addEventListener("click", () => (element.id ? showRecord(`#${element.id}`, term) : reveal(element)));
    const item = create("li", {});
    item.append(button);
    return item;
  }

  function find() {
    const terms = fold(field.value).split(/\s+/).filter(Boolean);
    results.hidden = terms.length === 0;
    if (results.hidden) return;
    index ??= buildIndex();
    const isNamed = (/** @type {Entry} */ entry) => Number(fold(entry.element.id) === terms[0]);
    const found = index.filter((entry) => terms.every((term) => entry.folded.includes(term))).sort((a, b) => isNamed(b) - isNamed(a));
    count.textContent = (count.dataset.text ?? "").replace("{n}", String(found.length));
    list.replaceChildren(...found.slice(0, maxResults).map((entry) => result(entry, terms[0])));
  }

  field.addEventListener("input", find);
  field.addEventListener("focus", find);
  search.addEventListener("keydown", (event) => {
    if (event.isComposing) return; // Enter and the arrows belong to the input method
    const stops = [field, ...all("button", list)];
    const at = stops.findIndex((stop) => stop === event.target);
    if (event.key === "ArrowDown") stops[at + 1]?.focus();
    else if (event.key === "ArrowUp") stops[at - 1]?.focus();
    else if (event.key === "Enter" && at === 0 && !results.hidden) stops[1]?.click();
    else if (event.key === "Escape" && !results.hidden) {
      field.focus();
      results.hidden = true;
    } else return;
    event.preventDefault();
  });
  for (const type of ["focusin", "pointerdown"]) {
    document.addEventListener(type, ({ target }) => {
      if (target instanceof Node && !search.contains(target) && !panel.contains(target)) results.hidden = true;
    });
  }
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === field || panel.open) return;
    event.preventDefault();
    field.focus();
  });

  search.hidden = false;
  document.documentElement.classList.add("scripts");
  showRecord(location.hash);
})();
