// Computes accessible names by the W3C's accname algorithm.
(
  /**
   * @param {PageRoles} roles
   * @param {PageShield} shield
   * @returns {PageNames}
   */
  function names(roles, shield) {
    const fromContent = new Set("button cell checkbox columnheader gridcell heading link menuitem menuitemcheckbox menuitemradio option radio row rowheader switch tab tooltip treeitem".split(" "));
    // These lend their text to an ancestor's name; a landmark or a menu does not.
    const lending = new Set(["", ..."caption code contentinfo definition deletion emphasis insertion list listitem mark paragraph region rowgroup strong subscript superscript table term time".split(" ")]);
    const nameless = new Set("caption code definition deletion emphasis insertion mark paragraph strong subscript superscript term time".split(" "));
    const captions = new Map([["fieldset", "legend"], ["figure", "figcaption"], ["table", "caption"], ["svg", "title"]]);
    const buttonDefaults = new Map([["submit", "Submit"], ["reset", "Reset"], ["image", "Submit"], ["file", "Choose File"]]);

    /** @param {string | null | undefined} text */
    const flat = (text) => (text ?? "").replace(/[\u200b\u00ad]/g, "").replace(/\s+/g, " ").trim();

    /** @param {Element} e */
    const padding = (e) => (roles.style(e).display !== "inline" || e.localName === "br" ? " " : "");

    /** @param {Element} e @param {string} pseudo */
    function generated(e, pseudo) {
      const { content, display, visibility } = getComputedStyle(shield.off(e), pseudo);
      if (!content || content === "none" || content === "normal" || display === "none" || visibility === "hidden") return "";
      /** @type {string[]} */
      let parts = [];
      for (const [token, quoted] of content.matchAll(/[\w-]+\((?:"(?:[^"\\]|\\.)*"|[^)])*\)|"((?:[^"\\]|\\.)*)"|\//g)) {
        if (token === "/") parts = []; // the alternative text follows
        else if (quoted) parts.push(quoted.replace(/\\(?:([0-9a-f]{1,6}) ?|(.))/gi, (_, hex, plain) => plain ?? String.fromCodePoint(parseInt(hex, 16))));
      }
      return display === "inline" ? parts.join("") : ` ${parts.join("")} `;
    }

    /**
     * @typedef {object} Walk
     * @property {Element} target
     * @property {Set<Element>} seen
     * @property {boolean} [inLabel] below a label or an aria-labelledby reference
     * @property {boolean} [inReference]
     * @property {boolean} [withHidden] the label itself is hidden, so its hidden parts count
     */

    /** @param {Iterable<Element>} labels @param {Walk} walk */
    function joined(labels, walk) {
      return [...labels].map((label) => text(label, { ...walk, inLabel: true, withHidden: roles.hidden(label) })).filter(Boolean).join(" ");
    }

    /** @param {Element} e @param {Walk} walk @returns {string} */
    function native(e, walk) {
      const title = e.getAttribute("title") ?? "";
      if (e instanceof HTMLInputElement && ["button", "submit", "reset"].includes(e.type)) return e.value.trim() || buttonDefaults.get(e.type) || title;
      if (e instanceof HTMLInputElement || e instanceof HTMLTextAreaElement || e instanceof HTMLSelectElement || e instanceof HTMLButtonElement) {
        if (e.labels?.length && !walk.inReference) return joined(e.labels, walk);
        if (e.type === "image") return e.getAttribute("alt") || title || "Submit";
        if (e instanceof HTMLButtonElement) return "";
        const typed = ["text", "password", "search", "tel", "email", "url", "number", "textarea"].includes(e.type);
        return buttonDefaults.get(e.type) ?? (title || (typed && e.getAttribute("placeholder")) || "");
      }
      if (e.matches("img, area")) return e.getAttribute("alt")?.trim() || title;
      if (e instanceof HTMLOptGroupElement) return e.label;
      const tag = captions.get(e.localName);
      return tag ? joined([...e.children].filter((child) => child.localName === tag).slice(0, 1), walk) : "";
    }

    /** @param {Element} e @param {Walk} walk @returns {string} */
    function text(e, walk) {
      if (walk.seen.has(e) || e.matches("script, style, noscript, template") || (!walk.withHidden && roles.hidden(e))) return "";
      const root = /** @type {Document} */ (e.getRootNode());
      if (!walk.inReference) {
        const references = (e.getAttribute("aria-labelledby") ?? "").split(/\s+/).flatMap((id) => shield.on(root.getElementById(id)) ?? []);
        const referred = joined(references, { ...walk, inReference: true });
        if (referred) return referred;
      }
      walk.seen.add(e);
      const role = roles.role(e);
      if (e !== walk.target) {
        if (e instanceof HTMLSelectElement) return [...e.selectedOptions].map((option) => option.label).join(" ");
        if ((e instanceof HTMLInputElement || e instanceof HTMLTextAreaElement) && ["textbox", "combobox", "spinbutton", "slider"].includes(role)) {
          return e.type === "password" ? "" : e.value;
        }
        if (role === "menu") return "";
      }
      const own = e.getAttribute("aria-label")?.trim() || native(e, walk);
      if (own) return own;
      if (walk.inLabel || fromContent.has(role) || e.localName === "summary" || (e !== walk.target && lending.has(role))) {
        const inner = roles.children(e).map((child) => {
          if (child instanceof Element) return padding(child) + text(child, walk) + padding(child);
          return child instanceof Text ? child.data : "";
        });
        const all = generated(e, "::before") + inner.join("") + generated(e, "::after");
        if (e === walk.target ? all.trim() : all) return all;
      }
      return e.getAttribute("title") ?? "";
    }

    /** @param {Element} e */
    function name(e) {
      return nameless.has(roles.role(e)) ? "" : flat(text(e, { target: e, seen: new Set(), withHidden: roles.hidden(e) }));
    }

    return { name, generated, padding, flat };
  }
);
