// Lists the document's nodes with what only a browser knows of them, and finds
// the nodes that XPaths select. An open shadow root's content stands in its host.
// Serialised HTML would not parse back to the same tree.
(
  /** @param {string[]} xpaths */
  function snapshot(xpaths) {
    const [shown, offscreen, gone] = [0, 1, 2];
    /** @type {Map<Node | null, number>} */
    const numbers = new Map([[document, 0]]);

    // A form's fields shadow its members, so those are read from the prototypes.
    /** @type {(element: Element, selector: string) => boolean} */
    const is = (element, selector) => Element.prototype.matches.call(element, selector);

    /** @param {Element} element */
    function lookOf(element) {
      const style = getComputedStyle(element);
      if (style.display === "none" || style.visibility !== "visible") return gone;
      if (style.display === "contents" || Element.prototype.getClientRects.call(element).length === 0) return shown;
      const box = Element.prototype.getBoundingClientRect.call(element);
      const control = is(element, "input, select, textarea");
      const tiny = Math.min(box.width, box.height) <= 2 && (control || style.overflow !== "visible");
      const away = box.right + scrollX < 0 || box.bottom + scrollY < 0 || box.left + scrollX > 3 * innerWidth;
      // What is about to fade in is no trap.
      const fades = /opacity|all/.test(style.transitionProperty) && parseFloat(style.transitionDuration) > 0 || style.animationName !== "none";
      const clipped = /^rect\([01]px,? [01]px/.test(style.clip) || /^inset\((50|100)%/.test(style.clipPath);
      return tiny || away || clipped || (style.opacity === "0" && !fades) ? offscreen : shown;
    }

    /** @param {Element} element */
    function stateOf(element) {
      if (element instanceof HTMLSelectElement) {
        const option = element.selectedOptions[0];
        const selected = [...element.selectedOptions].filter((o) => !o.disabled).map((o) => ({ text: o.text, value: o.value }));
        return { value: option?.value ? option.text : "", invalid: element.validationMessage, selected };
      }
      if (element instanceof HTMLTextAreaElement) return { value: element.value, invalid: element.validationMessage };
      if (element instanceof HTMLInputElement) return { value: element.value, checked: element.checked, invalid: element.validationMessage };
      return { checked: is(element, "[aria-checked=true]") };
    }

    /** Where a button's form posts to. @param {Element} element @param {Element | null} form */
    function actionOf(element, form) {
      if (element instanceof HTMLButtonElement || element instanceof HTMLInputElement) {
        if (element.hasAttribute("formaction")) return element.formAction;
      }
      return form ? Reflect.get(HTMLFormElement.prototype, "action", form) : undefined;
    }

    /** @type {(node: Node) => Node[]} */
    function childrenOf(node) {
      const assigned = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
      const root = node instanceof Element ? Reflect.get(Element.prototype, "shadowRoot", node) : null;
      if (root) shadowRoots.push(root);
      return (assigned.length > 0 ? assigned : [...Reflect.get(Node.prototype, "childNodes", root ?? node)])
        .filter((child) => child instanceof Element || child instanceof Text);
    }

    /** @type {ShadowRoot[]} */
    const shadowRoots = [];
    /** @type {Node[]} */
    const all = [];
    /** @type {number[]} */
    const parents = [];
    /** @type {[Node, number][]} */
    const waiting = [[document, 0]];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const number = all.push(next[0]) - 1;
      numbers.set(next[0], number);
      parents.push(next[1]);
      for (const child of childrenOf(next[0]).reverse()) waiting.push([child, number]);
    }
    Reflect.set(globalThis, "formNodes", all);

    /** @type {WeakMap<Element, string[]> | undefined} */
    const opened = Reflect.get(globalThis, "formOptions");
    /** @type {(node: Node) => number} */
    const hostOf = (node) => {
      const root = shadowRoots.length > 0 ? Node.prototype.getRootNode.call(node) : null;
      return root instanceof ShadowRoot ? (numbers.get(root.host) ?? 0) : 0;
    };
    const nodes = all.slice(1).map((node, i) => {
      const parent = parents[i + 1];
      if (!(node instanceof Element)) return { parent, text: node.parentElement && is(node.parentElement, "script, style") ? "" : node.nodeValue?.toWellFormed() };
      const attributes = [...Reflect.get(Element.prototype, "attributes", node)].map((a) => [a.name, a.value.toWellFormed()]);
      const form = "form" in node && node.form instanceof HTMLFormElement ? node.form : null;
      const options = opened?.get(node);
      return {
        parent, tag: Reflect.get(Element.prototype, "localName", node), foreign: !(node instanceof HTMLElement), attributes, look: lookOf(node),
        owner: form ? numbers.get(form) : 0, action: actionOf(node, form ?? Element.prototype.closest.call(node, "form")),
        host: hostOf(node), opened: options !== undefined, options, ...stateOf(node),
      };
    });

    /** XPath enters no shadow root, so it is read in an inert copy that has none. */
    function flatCopy() {
      const copy = document.implementation.createHTMLDocument();
      copy.documentElement.remove();
      /** @type {Node[]} */
      const copies = [copy];
      for (const [i, node] of all.entries()) {
        if (i === 0) continue;
        // A custom element's own copy would bring its shadow root along.
        const hosts = node instanceof Element && Reflect.get(Element.prototype, "shadowRoot", node);
        const twin = hosts ? copy.createElement(node.localName) : copy.importNode(node, false);
        if (hosts && twin instanceof Element) for (const a of node.attributes) if (!a.name.startsWith("on")) twin.setAttributeNode(copy.importNode(a));
        copies.push(Node.prototype.appendChild.call(copies[parents[i]], twin));
        numbers.set(twin, i);
      }
      return copy;
    }

    /** @type {(xpath: string, root: Document) => number} */
    function match(xpath, root) {
      try {
        const found = root.evaluate(xpath, root, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
        return found.snapshotLength === 1 ? (numbers.get(found.snapshotItem(0)) ?? 0) : 0;
      } catch {
        return 0;
      }
    }
    const flat = shadowRoots.length > 0 && xpaths.length > 0 ? flatCopy() : null;
    const matches = xpaths.map((xpath) => (flat && match(xpath, flat)) || match(xpath, document));

    // innerText leaves out what is in a shadow root.
    const shadowTexts = shadowRoots.filter((root) => root.host.checkVisibility()).flatMap((root) => [...root.childNodes]).map((child) => {
      if (child instanceof HTMLElement) return Element.prototype.checkVisibility.call(child) ? Reflect.get(HTMLElement.prototype, "innerText", child) : "";
      return child instanceof Text ? child.data : "";
    });
    return { url: location.href, text: [document.body?.innerText ?? "", ...shadowTexts].join("\n").toWellFormed(), nodes, matches };
  }
);
