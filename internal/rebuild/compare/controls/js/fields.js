// Lists the fields that a visitor can fill in, whether they are the browser's own or have a field's role.
(
  /**
   * @param {Controls.Kit} kit
   * @returns {Map<Element, Controls.Field>}
   */
  function fields(kit) {
    const most = 300;
    const native = "input:not([type=hidden], [type=submit], [type=button], [type=reset], [type=image]), select, textarea";
    /** @type {Record<string, string>} */
    const familyOfRole = { checkbox: "checkbox", switch: "checkbox", radio: "radio", combobox: "select", listbox: "select" };

    /** @param {Element | undefined} element */
    function shows(element) {
      const rect = element?.getBoundingClientRect();
      return Boolean(rect && element?.checkVisibility({ visibilityProperty: true }) && rect.width > 2 && rect.height > 2 && rect.right > 0 && rect.left < innerWidth);
    }

    /** @param {Element} element */
    function familyOf(element) {
      if (!element.matches(native)) return familyOfRole[element.role ?? ""];
      const { type } = /** @type {HTMLInputElement} */ (element);
      return element instanceof HTMLInputElement ? (["checkbox", "radio", "file"].includes(type) ? type : "text") : element.localName;
    }

    /** @param {Element} element */
    function rulesOf(element) {
      const field = /** @type {HTMLInputElement} */ (element), family = familyOf(element);
      /** @type {Record<string, string>} */
      const rules = {
        required: String(Boolean(field.required) || element.closest("[aria-required=true]") !== null),
        disabled: String(element.matches(":disabled, [aria-disabled=true]")),
      };
      // A row that says 必須 leaves it to a script or the server to insist, so either way is right.
      const row = element.closest("tr, dl > div, li, label") ?? element.closest("dd")?.previousElementSibling ?? field.labels?.[0];
      if (rules.required === "false" && (/必須|required|[*＊]/i.test(row?.textContent ?? "") || element.closest("form")?.querySelector("[type=submit]:disabled"))) delete rules.required;
      if (family === "checkbox" || family === "radio") rules.checked = String(element.matches(":checked, [aria-checked=true]"));
      if (element instanceof HTMLSelectElement) Object.assign(rules, { options: String(element.length), selected: String(element.selectedIndex + 1) });
      if (!element.matches(native)) return rules;
      if (element instanceof HTMLInputElement) rules.type = element.type;
      if (rules.type === "color" || rules.type === "range") rules.value = field.value;
      for (const name of ["pattern", "min", "max", "step", "minlength", "maxlength", "accept"]) rules[name] = element.getAttribute(name) || "none";
      for (const name of ["multiple", "readonly"]) rules[name] = String(element.hasAttribute(name));
      return rules;
    }

    /** @type {Map<Element, Controls.Field>} */
    const found = new Map();
    for (const element of kit.elements()) {
      const family = familyOf(element);
      // A library keeps a hidden twin for the form to send.
      if (!family || found.size === most || element.matches("[aria-hidden=true]") || (!element.matches(native) && element.querySelector(native))) continue;
      const form = element.closest("form"), label = /** @type {HTMLInputElement} */ (element).labels?.[0];
      // A form's check box may be drawn by its label. Outside a form, such a one only opens a menu.
      const isDrawn = form !== null && ["checkbox", "radio", "file"].includes(family) && shows(label);
      const isInvisible = form === null && getComputedStyle(element).opacity === "0";
      if ((!shows(element) || isInvisible) && !isDrawn) continue;
      found.set(element, {
        family, name: element.getAttribute("name") ?? "", label: kit.labelOf(element), form: form ? kit.selectorOf(form) : "",
        box: kit.boxOf((shows(element) || !label ? element : label).getBoundingClientRect(), true), selector: kit.selectorOf(element), rules: rulesOf(element),
      });
    }
    return found;
  }
);
