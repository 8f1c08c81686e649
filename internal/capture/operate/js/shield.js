// A form's fields shadow its own members: with a field named "matches", form.matches is that field.
// So each form that we take from the page is replaced by a stand-in that has only the real members.
(
  /** @returns {PageShield} */
  function shield() {
    /** @type {Map<unknown, any>} */
    const standIns = new Map();
    /** @type {Map<unknown, any>} */
    const originals = new Map();
    /** @type {ProxyHandler<HTMLFormElement>} */
    const handler = {
      get(form, key) {
        const member = Reflect.get(HTMLFormElement.prototype, key, form);
        return typeof member === "function" ? member.bind(form) : member;
      },
    };

    /** @template T @param {T} node @returns {T} */
    function on(node) {
      if (!(node instanceof HTMLFormElement) || originals.has(node)) return node;
      if (!standIns.has(node)) {
        const standIn = new Proxy(node, handler);
        standIns.set(node, standIn);
        originals.set(standIn, node);
      }
      return standIns.get(node);
    }

    return { on, off: (node) => originals.get(node) ?? node };
  }
);
