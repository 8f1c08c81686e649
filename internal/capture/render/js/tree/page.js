// Lists the page's nodes as they are drawn, with shadow trees in place.
(
  /**
   * @param {Tree.Cascade} cascade
   * @param {Tree.Drawings} drawings
   * @returns {Tree.Page}
   */
  function page(cascade, drawings) {
    const unseen = "head, script, style, link, meta, template, noscript, input[type=hidden i], [data-esb]";
    const closed = "svg, canvas, iframe, object, embed, textarea";
    // Handlers and their like are code. The rest are set from the element's state below.
    const dropped = /^(on[a-z]+|srcdoc|nonce|ping|value|checked|selected|autofocus)$|csrf|xsrf|token|nonce/i;
    const addresses = new Set(["href", "action", "formaction", "src", "poster", "cite", "background", "data"]);
    const maxAttribute = 2048, maxWholeAttribute = 200_000;
    /** Half of one of these is worse than none. */
    const whole = /^(style|class|src|srcset|data-esb-chart)$/;
    const everywhere = [-Infinity, -Infinity, Infinity, Infinity];
    const range = document.createRange();
    // A form's fields shadow its members, so those are taken from the prototypes.
    const { getAttributeNames, getAttribute } = Element.prototype;

    /** @type {Tree.Node[]} */
    const nodes = [];
    /** @type {Tree.Page["index"]} */
    const index = new Map();
    /** @type {Tree.Page["contexts"]} */
    const contexts = new Map();
    const window = [0, -Infinity, Math.max(innerWidth, document.documentElement.scrollWidth), Infinity];
    contexts.set(null, { scopes: cascade.root, clip: window, positionedClip: window, hidden: false });

    /** @param {Element} element */
    const parentOf = (element) => element.assignedSlot ?? element.parentElement ?? /** @type {ShadowRoot | null} */ (element.parentNode)?.host ?? null;

    /** @param {Element} element */
    function childrenOf(element) {
      if (element.matches(closed)) return [];
      if (element instanceof HTMLMediaElement) return [...element.querySelectorAll("source, track")];
      const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
      return (assigned.length > 0 ? assigned : [...(element.shadowRoot ?? element).childNodes])
        .filter((node) => node instanceof Text || (node instanceof Element && !node.matches(unseen)));
    }

    /** @param {DOMRect} rect */
    const onPage = (rect) => [rect.x + scrollX, rect.y + scrollY, rect.width, rect.height].map((n) => Math.round(n * 10) / 10);
    /**
     * @param {number[]} box
     * @param {number[]} clip
     */
    const cut = ([x, y, width, height], clip) => [Math.max(x, clip[0]), Math.max(y, clip[1]), Math.min(x + width, clip[2]), Math.min(y + height, clip[3])];
    /** @param {number[]} clip */
    const isEmpty = (clip) => clip[2] - clip[0] <= 1 || clip[3] - clip[1] <= 1;

    /**
     * @param {Element} element
     * @param {Tree.Context} outer
     * @returns {Tree.Sight}
     */
    function look(element, outer) {
      const computed = getComputedStyle(element);
      const { style, scopes } = cascade.of(element, computed, outer.scopes);
      if (outer.hidden || computed.display === "contents") return { style, box: undefined, hidden: outer.hidden, inner: { ...outer, scopes } };
      if (!element.checkVisibility()) return { style, box: undefined, hidden: true, inner: { ...outer, scopes, hidden: true } };
      const box = onPage(element.getBoundingClientRect());
      const { position, overflowX, overflowY } = computed;
      const inWindow = [0, scrollY, innerWidth, scrollY + Math.max(innerHeight, box[1] < scrollY + innerHeight ? Infinity : 0)];
      const clip = position === "fixed" ? inWindow : position === "absolute" ? outer.positionedClip : outer.clip;
      const shown = cut(box, clip);
      let inner = clip;
      if ((overflowX !== "visible" || overflowY !== "visible") && element !== document.body && element !== document.documentElement) {
        // What a visitor can scroll to counts as shown.
        inner = isEmpty(shown) ? shown : shown.map((edge, i) => (/hidden|clip/.test(i % 2 ? overflowY : overflowX) ? edge : everywhere[i]));
      }
      const faded = computed.opacity === "0" || computed.clip === "rect(0px, 0px, 0px, 0px)";
      const outOfWindow = position === "fixed" && box[2] * box[3] > 0 && isEmpty(shown);
      const hidden = faded || outOfWindow || computed.visibility !== "visible" || shown[2] <= shown[0] || shown[3] <= shown[1];
      return { style, box, hidden, inner: { scopes, clip: inner, positionedClip: position === "static" ? outer.positionedClip : inner, hidden: faded || outOfWindow } };
    }

    /** @type {Tree.Page["styleOf"]} */
    const styleOf = (element) => (element instanceof HTMLFormElement ? (getAttribute.call(element, "style") ?? "") : (/** @type {HTMLElement} */ (element).style?.cssText ?? ""));

    /** @param {Element} element */
    function attributesOf(element) {
      /** @type {Record<string, string>} */
      const attrs = {};
      for (const name of getAttributeNames.call(element)) {
        const value = getAttribute.call(element, name) ?? "";
        if (dropped.test(name) || (whole.test(name) && value.length > maxWholeAttribute)) continue;
        const isAddress = addresses.has(name) && !value.startsWith("#") && (value !== "" || name === "href" || name === "action");
        const written = name === "style" ? styleOf(element) : isAddress ? (URL.parse(value, document.baseURI)?.href ?? "#") : value;
        attrs[name] = whole.test(name) ? written : written.slice(0, maxAttribute);
      }
      if (element.hasAttribute("onclick")) attrs["data-esb-scripted"] = "";
      const hasValue = element.matches("input:not([type=password i], [type=file i]), textarea, option[value], progress, meter, li[value], button[value], data");
      const { value } = /** @type {HTMLInputElement} */ (element);
      if (hasValue && (value !== "" || element.localName === "option")) attrs.value = String(value).slice(0, maxAttribute);
      if (element.matches(":checked")) attrs.checked = "";
      if (element === document.activeElement && element.matches("input, textarea")) attrs.autofocus = "";
      return attrs;
    }

    /**
     * @param {Element} element
     * @param {Tree.Node} node
     */
    function addPicture(element, node) {
      if (element instanceof HTMLImageElement) Object.assign(node, { source: element.currentSrc || element.src, natural: [element.naturalWidth, element.naturalHeight] });
      else if (element instanceof HTMLVideoElement) node.source = element.poster;
      else if (element instanceof HTMLIFrameElement) node.source = element.src;
      else if (element instanceof SVGSVGElement) Object.assign(node, drawings.draw(element));
      // Templates say in a comment which icon they have pasted.
      const before = element.previousSibling instanceof Text ? element.previousSibling.previousSibling : element.previousSibling;
      const [, icon] = (node.drawing && before instanceof Comment && /icon(?: name: |s?\/)(?:\w+\/)*([a-z][\w-]*)/i.exec(before.data)) || [];
      if (icon && node.attrs) node.attrs["data-icon"] ??= icon;
    }

    /**
     * @param {Text[]} run neighbouring texts, which a visitor reads as one
     * @param {Element} element
     * @param {number} parent
     * @param {Tree.Context} inner
     */
    function addText(run, element, parent, inner) {
      const written = run.map((text) => text.data).join("");
      if (!written) return;
      const computed = getComputedStyle(element);
      const text = computed.whiteSpaceCollapse === "collapse" ? written.replace(/[ \t\n\r\f]+/g, " ") : written;
      /** @type {Tree.Node} */
      const node = { parent, tag: "#text", text, hidden: true };
      nodes.push(node);
      const foldedAway = element.matches("details:not([open])");
      if (inner.hidden || foldedAway || text === " ") return;
      range.setStartBefore(run[0]);
      range.setEndAfter(run[run.length - 1]);
      node.box = onPage(range.getBoundingClientRect());
      node.hidden = computed.visibility !== "visible" || isEmpty(cut(node.box, inner.clip));
    }

    /**
     * @param {Element} element
     * @param {number} parent
     * @param {Tree.Context} outer
     */
    function add(element, parent, outer) {
      const { style, box, hidden, inner } = look(element, outer);
      /** @type {Tree.Node} */
      const node = { parent, tag: element.localName, attrs: attributesOf(element), style, box, hidden };
      if (element.hasAttribute("style")) node.inline = [...(/** @type {HTMLElement} */ (element).attributeStyleMap?.keys() ?? [])];
      if (element.shadowRoot || element.assignedSlot || element.getRootNode() !== document) node.shadow = true;
      addPicture(element, node);
      const at = nodes.push(node) - 1;
      index.set(element, at);
      contexts.set(element, inner);
      /** @type {Text[]} */
      let run = [];
      for (const child of childrenOf(element)) {
        if (child instanceof Text) {
          run.push(child);
          continue;
        }
        addText(run, element, at, inner);
        run = [];
        add(/** @type {Element} */ (child), at, inner);
      }
      addText(run, element, at, inner);
    }
    return { nodes, index, contexts, parentOf, childrenOf, styleOf, look, add };
  }
);
