// Lists the document's nodes with what only a browser knows of them, and finds
// the nodes that XPaths select. Serialised HTML would not parse back to the same tree.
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
        return { value: option?.value ? option.text : "", invalid: element.validationMessage };
      }
      if (element instanceof HTMLTextAreaElement) return { value: element.value, invalid: element.validationMessage };
      if (element instanceof HTMLInputElement) return { value: element.value, checked: element.checked, invalid: element.validationMessage };
      return {};
    }

    const walker = document.createTreeWalker(document, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
    /** @type {Node[]} */
    const all = [];
    while (walker.nextNode()) numbers.set(walker.currentNode, all.push(walker.currentNode));
    const nodes = all.map((node) => {
      const parent = numbers.get(Reflect.get(Node.prototype, "parentNode", node));
      if (!(node instanceof Element)) return { parent, text: node.parentElement && is(node.parentElement, "script, style") ? "" : node.nodeValue?.toWellFormed() };
      const attributes = [...Reflect.get(Element.prototype, "attributes", node)].map((a) => [a.name, a.value.toWellFormed()]);
      const owner = "form" in node && node.form instanceof HTMLFormElement ? numbers.get(node.form) : 0;
      return { parent, tag: Reflect.get(Element.prototype, "localName", node), foreign: !(node instanceof HTMLElement), attributes, look: lookOf(node), owner, ...stateOf(node) };
    });

    const matches = xpaths.map((xpath) => {
      try {
        const found = document.evaluate(xpath, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
        return found.snapshotLength === 1 ? (numbers.get(found.snapshotItem(0)) ?? 0) : 0;
      } catch {
        return 0;
      }
    });
    return { url: location.href, text: document.body?.innerText.toWellFormed() ?? "", nodes, matches };
  }
);
