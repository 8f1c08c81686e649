// Describes one thing that a user can operate: a link, a button or a field.
(
  /**
   * @param {PageKit} kit
   * @returns {(e: Element) => PageControl}
   */
  function controls({ shield, roles, names, selectors, handles }) {
    const kept = `href type name placeholder pattern min max step minlength maxlength accept autocomplete inputmode target download
      readonly multiple data-testid aria-expanded aria-haspopup aria-selected formmethod`.split(/\s+/);
    const maxOptions = 300;
    const regions = [
      ["dialog", "dialog, [role=dialog], [role=alertdialog], [aria-modal=true], .modal"],
      ["breadcrumb", "[class*=breadcrumb i], [id*=breadcrumb i], [aria-label*=breadcrumb i], [aria-label*=パンくず], [class*=pankuzu], [class*=topicpath i], [id*=topicpath i]"],
      ["tabs", "[role=tablist], .nav-tabs, .tabs"],
      ["pagination", ".pagination, .paginator, .pager, [aria-label*=pagination i]"],
      ["sidebar", "aside, [role=complementary], .sidebar, .sidenav, .side-nav, .side-menu, #sidebar, #nav-sidebar, #side"],
      ["footer", "footer:not(:is(main, article) *), [role=contentinfo], #footer"],
      ["header", "header:not(:is(main, article, section) *), [role=banner], #header:not(section *), .navbar"],
      ["navigation", "nav, [role=navigation], [role=menubar]"],
    ];

    /** What the markup says of an element's purpose, which is all there is for an icon. @param {Element} e */
    function hints(e) {
      const own = [...e.attributes].filter(({ name }) => /^(id|class|name|title|formaction|onclick|data-|hx-|ng-click|wire:|x-on:|@)/.test(name));
      const icons = [...e.querySelectorAll("i, svg, use, img, span[class*=icon]")].slice(0, 4);
      return [
        ...own.map(({ name, value }) => `${name}=${value.slice(0, 200)}`),
        ...(e.matches("button, input[type=submit]") ? [`value=${e.getAttribute("value") ?? ""}`] : []),
        ...icons.flatMap((icon) => ["class", "href", "xlink:href", "src", "data-icon", "data-testid"].map((name) => icon.getAttribute(name)?.slice(0, 200) ?? "")),
      ].filter(Boolean).join(" ");
    }

    /** The text beside a field that has no label of its own, as in a table layout. @param {Element} e */
    function nearby(e) {
      for (let at = /** @type {Element | null} */ (e), up = 0; at && up < 3 && !at.matches("form, body"); at = shield.on(at.parentElement), up++) {
        const before = shield.on(at.previousElementSibling);
        if (before?.matches("input, select, textarea, button") || before?.querySelector("input, select, textarea")) continue;
        const text = names.flat(at.previousSibling instanceof Text ? at.previousSibling.data : "") || names.flat(before?.textContent);
        if (text && text.length <= 60) return text;
      }
      return "";
    }

    const landmarks = new Set("dialog alertdialog navigation main banner contentinfo complementary search tablist".split(" "));
    /** @type {Map<Element, string[]>} */
    const scoped = new Map();
    /** What a locator can narrow its search by, from e outwards. @param {Element | null} e @returns {string[]} */
    function scopes(e) {
      if (!e || e.matches("body")) return [];
      let found = scoped.get(e);
      if (!found) {
        const role = roles.role(e);
        const action = e.matches("form") && /^\/[a-z/_-]*$/i.test(e.getAttribute("action") ?? "") ? [`form[action="${e.getAttribute("action")}"]`] : [];
        found = [...(landmarks.has(role) ? [`role=${role}`] : selectors.marks(e).slice(0, 1)), ...action, ...(e.matches("form") ? ["form"] : []), ...scopes(roles.parent(e))];
        scoped.set(e, found);
      }
      return found;
    }

    /** @param {Element} e */
    function parts(e) {
      const walker = document.createTreeWalker(shield.off(e), NodeFilter.SHOW_TEXT);
      const texts = [];
      while (texts.length < 12 && walker.nextNode()) {
        const text = names.flat(walker.currentNode.nodeValue);
        if (text) texts.push(text.slice(0, 100));
      }
      return texts.length > 1 ? texts : [];
    }

    const rowSelector = "tr, li, article, [role=row], .card";
    /** @param {Element} e */
    function rowKind(e) {
      const around = shield.on(e.closest(rowSelector));
      return around?.matches(".card") ? ".card" : around ? roles.role(around) : "";
    }

    /** @type {Map<Element, string>} */
    const rows = new Map();
    /** @param {Element} e */
    function row(e) {
      const around = shield.on(e.closest(rowSelector));
      if (around && !rows.has(around)) rows.set(around, names.flat(around.textContent?.slice(0, 2000)).slice(0, 300));
      return (around && rows.get(around)) ?? "";
    }

    /** The caption of the submenu that holds a link, such as "Settings". @param {Element} e */
    function menuOf(e) {
      const outer = shield.on(shield.on(shield.on(e.closest("li"))?.parentElement ?? null)?.closest("li") ?? null);
      return names.flat(outer?.querySelector("a, button, summary, span")?.textContent).slice(0, 60);
    }

    /** @param {Element} e */
    function target(e) {
      const address = e.matches("a, area") ? e.getAttribute("href") : e.getAttribute("formaction") ?? (e.matches("iframe, frame") ? e.getAttribute("src") : null);
      return address === null ? "" : URL.parse(address, document.baseURI)?.href ?? "";
    }

    /** What has no role has no accessible name either, so its text stands in. @param {Element} e @param {string} role */
    function nameOf(e, role) {
      const name = names.name(e);
      const named = name || e.matches("a, area, button, input, select, textarea, form, iframe, frame, [contenteditable]") || /box$|button|link|radio|slider|switch/.test(role);
      return named ? name : names.flat(e instanceof HTMLElement ? e.innerText : e.textContent).slice(0, 300);
    }

    return (e) => {
      const role = roles.role(e);
      const form = roles.form(e);
      /** @type {PageControl} */
      const control = {
        handle: handles.of(shield.off(e)), owner: form ? handles.of(shield.off(form)) : "",
        marks: selectors.marks(e), scopes: scopes(roles.parent(e)), row_kind: rowKind(e), parts: e.matches("select, textarea") ? [] : parts(e),
        role, name: nameOf(e, role), selector: selectors.of(e), tag: e.localName, type: "",
        attributes: Object.fromEntries(kept.filter((name) => e.hasAttribute(name)).map((name) => [name, e.getAttribute(name) ?? ""])),
        hints: hints(e), region: regions.find(([, selector]) => roles.closest(e, selector))?.[0] ?? "",
        menu: e.matches("a[href]") ? menuOf(e) : "", url: target(e), row: role === "link" || role === "button" ? row(e) : "",
        hidden: roles.hidden(e), boxed: roles.shown(e), disabled: roles.disabled(e) || e.matches("a.disabled, li.disabled > a"), in_form: false,
      };
      if (e instanceof HTMLButtonElement) control.type = e.type;
      if (e instanceof HTMLInputElement || e instanceof HTMLTextAreaElement || e instanceof HTMLSelectElement) {
        control.type = e instanceof HTMLSelectElement ? "select" : e.type;
        control.label = control.name && control.name !== e.getAttribute("placeholder") ? control.name : nearby(e) || control.name;
        control.value = e.type === "password" ? "*".repeat(Math.min(e.value.length, 1)) : e.value.slice(0, 4000);
        control.checked = e.matches(":checked");
        control.required = e.required || e.getAttribute("aria-required") === "true";
        control.problem = e.validationMessage || (e.matches("[aria-invalid=true], .is-invalid, .error") ? "marked as invalid" : "");
      } else if (e instanceof HTMLElement && (e.isContentEditable || role === "combobox")) {
        // A picker that stands in for a select keeps its choice in a hidden field.
        const value = e.isContentEditable ? names.flat(e.innerText) : e.querySelector("input[type=hidden]")?.getAttribute("value") ?? "";
        Object.assign(control, { type: e.isContentEditable ? "richtext" : "picker", label: control.name || nearby(e), value, required: e.getAttribute("aria-required") === "true" });
      }
      if (e instanceof HTMLSelectElement) {
        control.options = [...e.options].slice(0, maxOptions).map((o) => ({ value: o.value, label: names.flat(o.label), selected: o.selected, disabled: o.matches(":disabled") || Boolean(o.hidden) }));
      }
      return control;
    };
  }
);
