// Sums up what a press of an element would do, so that a change since it was judged shows.
(
  /** @param {Element} element */
  function imprint(element) {
    /** @type {(e: Element | null, names: string) => unknown[]} */
    const read = (e, names) => (e ? names.split(" ").map((name) => Element.prototype.getAttribute.call(e, name)) : []);
    /** @param {Element | null} e */
    const saying = (e) => e && [e.textContent?.trim(), read(e, "aria-label aria-labelledby type href onclick formaction formmethod data-method"), e instanceof HTMLInputElement && e.type === "submit" && e.value];
    const isForm = element instanceof HTMLFormElement;
    const form = isForm ? element : "form" in element && element.form instanceof HTMLFormElement ? element.form : null;
    const members = form ? [...Reflect.get(HTMLFormElement.prototype, "elements", form)] : [];
    return JSON.stringify([
      isForm || saying(element),
      read(form, "action method onsubmit"),
      members.filter((e) => e.matches("[type=hidden]:is([name=id], [name$=method], [name$=action])")).map((e) => read(e, "name value")),
      saying(members.find((e) => e.matches("[type=submit], [type=image], button:not([type])")) ?? null),
    ]);
  }
);
