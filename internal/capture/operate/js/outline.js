// Lists the first nodes of the accessibility tree, as Playwright's ariaSnapshot does.
(
  /**
   * @param {PageKit} kit
   * @param {number} limit
   * @returns {PageNode[]}
   */
  function outline({ roles, names }, limit) {
    /** @typedef {{element: Element, role: string, children: (Branch | string)[]}} Branch */
    let branches = 0;

    /** @param {Node} node @param {Branch} into @param {boolean} visible whether its parent is */
    function grow(node, into, visible) {
      if (node instanceof Text) {
        if (visible) into.children.push(node.data);
        return;
      }
      if (!(node instanceof Element) || branches > limit) return;
      if (roles.hidden(node)) return;
      const role = node.matches("iframe, frame") ? "iframe" : roles.role(node);
      let branch = into;
      if (role) {
        branch = { element: node, role, children: [] };
        into.children.push(branch);
        branches++;
      }
      if (node instanceof HTMLInputElement || node instanceof HTMLTextAreaElement) {
        if (!["checkbox", "radio", "file", "password", "hidden"].includes(node.type)) branch.children.push(node.value);
        return;
      }
      const open = !(node instanceof HTMLDetailsElement) || node.open;
      branch.children.push(names.padding(node), names.generated(node, "::before"));
      if (role !== "iframe") for (const child of roles.children(node)) grow(child, branch, open);
      branch.children.push(names.generated(node, "::after"), names.padding(node));
    }

    /** @param {Element} e @param {string} role */
    function states(e, role) {
      const found = [];
      /** @param {string} name */
      const stated = (name) => e.getAttribute(`aria-${name}`);
      const checkable = /checkbox|radio$|switch/.test(role);
      if (checkable && (e.matches(":indeterminate[type=checkbox]") || stated("checked") === "mixed")) found.push("checked=mixed");
      else if (checkable && (e.matches("input:checked") || stated("checked") === "true")) found.push("checked");
      if (roles.disabled(e) && /button|box|link|radio|slider|switch|^tab$|option|menuitem|^group/.test(role)) found.push("disabled");
      if (stated("expanded") === "true") found.push("expanded");
      if (stated("invalid") === "true") found.push("invalid");
      const level = role === "heading" && (stated("level") ?? /^h(\d)$/.exec(e.localName)?.[1]);
      if (level) found.push(`level=${Number(level)}`);
      if (role === "button" && stated("pressed") === "true") found.push("pressed");
      if (e.matches(":required") || stated("required") === "true") found.push("required");
      if (e.matches("option:checked") || stated("selected") === "true") found.push("selected");
      return found;
    }

    /** Runs of text become one. @param {Branch} branch */
    function merged(branch) {
      /** @type {(Branch | string)[]} */
      const items = [];
      for (const child of branch.children) {
        if (typeof child === "string" && typeof items.at(-1) === "string") items[items.length - 1] += child;
        else items.push(child);
      }
      return items.map((item) => (typeof item === "string" ? names.flat(item) : item)).filter(Boolean);
    }

    /** @type {PageNode[]} */
    const nodes = [];
    /** @param {Branch | string} item @param {number} depth */
    function list(item, depth) {
      if (nodes.length > limit) return;
      if (typeof item === "string") {
        nodes.push({ depth, role: "text", text: item });
        return;
      }
      const { element, role } = item;
      const name = role === "iframe" ? "" : names.name(element);
      /** @type {PageNode} */
      const node = { depth, role, name: name.length > 900 ? "" : name, states: states(element, role) };
      nodes.push(node);
      const before = nodes.length;
      const [href, placeholder] = [element.getAttribute("href"), element.getAttribute("placeholder")];
      if (role === "link" && href !== null) nodes.push({ depth: depth + 1, role: "/url", text: href });
      if (role === "textbox" && placeholder && placeholder !== name) nodes.push({ depth: depth + 1, role: "/placeholder", text: placeholder });
      const children = merged(item);
      if (children.length === 1 && children[0] === name) return;
      if (children.length === 1 && typeof children[0] === "string" && nodes.length === before) node.text = children[0];
      else for (const child of children) list(child, depth + 1);
    }

    /** @type {Branch} */
    const top = { element: document.body ?? document.documentElement, role: "", children: [] };
    grow(top.element, top, true);
    for (const item of merged(top)) list(item, 0);
    return nodes;
  }
);
