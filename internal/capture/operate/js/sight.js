// Describes one element as it is now, with the form that it belongs to, as operate.Sight.
(
  /**
   * @param {PageKit} kit
   * @param {(kit: PageKit) => (e: Element) => PageControl} controls
   * @param {(kit: PageKit, all: Element[], describe: (e: Element) => PageControl) => PageForm[]} forms
   * @param {(e: Element) => string} imprint
   * @param {Element} element
   */
  function sight(kit, controls, forms, imprint, element) {
    const e = kit.shield.on(element);
    if (!e.isConnected) return null;
    const describe = controls(kit);
    const form = kit.roles.form(e);
    const members = form instanceof HTMLFormElement ? [form, ...form.elements] : [];
    return { control: describe(e), form: forms(kit, members, describe)[0] ?? null, imprint: imprint(element) };
  }
);
