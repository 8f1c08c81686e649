// Describes one thing that a user can operate: a link, a button or a field.
(
  /**
   * @param {PageKit} kit
   * @returns {(e: Element) => PageControl}
   */
  function controls({ shield, roles, names, selectors }) {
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

    /** @type {Map<Element, string>} */
    const rows = new Map();
    /** @param {Element} e */
    function row(e) {
      const around = shield.on(e.closest("tr, li, article, [role=row], .card"));
      if (around && !rows.has(around)) rows.set(around, names.flat(around.textContent?.slice(0, 2000)).slice(0, 300));
      return (around && rows.get(around)) ?? "";
    }

    /** @param {Element} e */
    function target(e) {
      const address = e.matches("a, area") ? e.getAttribute("href") : e.getAttribute("formaction") ?? (e.matches("iframe, frame") ? e.getAttribute("src") : null);
      return address === null ? "" : URL.parse(address, document.baseURI)?.href ?? "";
    }

    return (e) => {
      const role = roles.role(e);
      /** @type {PageControl} */
      const control = {
        role, name: names.name(e), selector: selectors.of(e), tag: e.localName, type: "",
        attributes: Object.fromEntries(kept.filter((name) => e.hasAttribute(name)).map((name) => [name, e.getAttribute(name) ?? ""])),
        hints: hints(e), region: regions.find(([, selector]) => roles.closest(e, selector))?.[0] ?? "",
        url: target(e), row: role === "link" || role === "button" ? row(e) : "", hidden: roles.hidden(e), disabled: roles.disabled(e), in_form: false,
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
        Object.assign(control, { type: e.isContentEditable ? "richtext" : "picker", label: control.name || nearby(e), value: e.isContentEditable ? names.flat(e.innerText) : "" });
      }
      if (e instanceof HTMLSelectElement) {
        control.options = [...e.options].slice(0, maxOptions).map((o) => ({ value: o.value, label: names.flat(o.label), selected: o.selected, disabled: o.matches(":disabled") || Boolean(o.hidden) }));
      }
      return control;
    };
  }
);
