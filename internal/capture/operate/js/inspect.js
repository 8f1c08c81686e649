// Reads all that the map needs of the page, as operate.Screen.
(
  /**
   * @param {PageKit} kit
   * @param {(kit: PageKit) => (e: Element) => PageControl} controls
   * @param {(kit: PageKit, all: Element[], describe: (e: Element) => PageControl) => PageForm[]} forms
   * @param {(kit: PageKit, limit: number) => PageNode[]} outline
   * @param {{lines: number, controls: number}} limits
   * @param {string[]} secrets
   */
  function inspect(kit, controls, forms, outline, limits, secrets) {
    const { shield, roles, names, selectors } = kit;
    selectors.avoid(secrets);
    const operable = new Set("link button textbox searchbox spinbutton checkbox radio switch combobox listbox slider tab menuitem menuitemcheckbox menuitemradio treeitem".split(" "));

    /** @type {Element[]} */
    const all = [];
    /** @param {Element} e */
    function collect(e) {
      all.push(e);
      for (const child of roles.children(e)) if (child instanceof Element) collect(child);
    }
    collect(document.body ?? document.documentElement);

    const fresh = controls(kit);
    /** @type {Map<Element, PageControl>} */
    const described = new Map();
    /** @param {Element} e */
    function describe(e) {
      const control = described.get(e) ?? fresh(e);
      described.set(e, control);
      return control;
    }
    /** @param {Element} e */
    const textOf = (e) => names.flat(e instanceof HTMLElement ? e.innerText : e.textContent);
    /** @param {string} selector */
    const onScreen = (selector) => all.filter((e) => e.matches(selector) && roles.shown(e));

    const interactive = all.filter((e) => operable.has(roles.role(e)) && !roles.hidden(e));
    const listed = new Set(interactive);
    // The links of a closed menu, and frames, lead to pages too.
    const leads = all.filter((e) => e.matches("a[href], area[href], iframe[src], frame[src]") && !listed.has(e));
    // Scripts make rows and cards clickable without giving them a role.
    const clickable = all.filter((e) => {
      const above = roles.parent(e);
      const points = e.hasAttribute("onclick") || (roles.style(e).cursor === "pointer" && above && roles.style(above).cursor !== "pointer");
      return points && !listed.has(e) && !e.matches("label, summary, option, body") && !roles.closest(e, "a[href], button") && roles.shown(e);
    });

    const errors = "[role=alert], [class*=error i], [class*=invalid i], [id*=error i], .alert-danger, .negative.message, .text-danger, .is-danger, .err, [class*=text-red], [class*=text-destructive], font[color=red], [style*='color:red'], [style*='color: red']";
    /** Generated class names say nothing, but an error is red. @param {Element} e */
    function red(e) {
      const [r, g, b] = (e.childElementCount === 0 && /^rgba?\((\d+), (\d+), (\d+)/.exec(roles.style(e).color) || []).slice(1).map(Number);
      return r > 150 && g < r / 2 && b < r / 2;
    }
    const fields = "input:not([type=hidden]), select, textarea";
    const problems = all.filter((e) => (e.matches(errors) || red(e)) && !e.matches("body, input, select, textarea, option") && !e.closest("a, button") && roles.shown(e) && !e.querySelector(fields)).slice(0, 100);
    // A message belongs to the one or two fields that share a box with it.
    for (const e of problems) {
      let box = shield.on(e.parentElement);
      for (let up = 0; box && up < 2 && !box.querySelector(fields); up++) box = shield.on(box.parentElement);
      const beside = [...box?.querySelectorAll(fields) ?? []];
      const before = shield.on(e.previousElementSibling);
      const neighbour = before?.matches(fields) ? [before] : [];
      for (const field of beside.length <= 2 ? beside : neighbour) (describe(field).notices ??= []).push(textOf(e));
    }

    /** @param {Element[]} boxes */
    const messages = (boxes) => [...new Set(boxes.map(textOf).filter((text) => text.length > 1 && text.length < 500))].slice(0, 20);

    /** Tags and classes, less the prose, tell one template from another. @param {Element} e */
    const shapeOf = (e) => `${e.localName}.${e.getAttribute("class")?.split(" ")[0] ?? ""}${e.matches("input, select, textarea") ? e.getAttribute("name") : ""}`.replace(/\d+/g, "");

    return {
      url: location.href,
      title: names.flat(document.title),
      heading: onScreen("h1").map(textOf).findLast(Boolean) ?? onScreen("h2").map(textOf).find(Boolean) ?? "",
      text: textOf(all[0]).slice(0, 200000),
      forms: forms(kit, all, describe),
      outline: outline(kit, limits.lines),
      count: interactive.length,
      controls: interactive.slice(0, limits.controls).map(describe),
      leads: leads.slice(0, limits.controls).map(describe),
      clickable: clickable.slice(0, 50).map(describe),
      headings: all.filter((e) => roles.role(e) === "heading" && !roles.hidden(e)).slice(0, 200).map(describe),
      choices: onScreen("[role=option]:not(option)").slice(0, 50).map(describe),
      problems: messages(problems),
      errors: messages(problems.filter((e) => e.matches("[class*=error i], .alert-danger, .negative.message, .notification.is-danger"))),
      dialogs: onScreen("dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true], .modal, .swal2-popup")
        .map((e) => ({ selector: selectors.of(e), text: textOf(e).slice(0, 1000), alert: e.matches("[role=alertdialog]") })),
      shape: [...new Set(all.filter((e) => e.matches("[class], form, table, input, select, textarea") && !e.closest("nav, header, footer, aside, p, pre")).map(shapeOf))].slice(0, 500),
    };
  }
);
