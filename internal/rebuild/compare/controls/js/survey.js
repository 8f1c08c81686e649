// Lists the texts, pictures and fields that are laid out, and whether a visitor can get at each by scrolling.
(/** @returns {Map<Node, Controls.Sight>} */ function survey() {
  /** @typedef {{left: number, top: number, right: number, bottom: number}} Area */
  const root = document.scrollingElement ?? document.documentElement;
  const width = document.documentElement.clientWidth, range = document.createRange();
  const inWindow = { left: 0, top: 0, right: width, bottom: innerHeight };
  // Nobody looks for a menu by scrolling sideways.
  const onPage = { left: 0, top: -scrollY, right: width, bottom: Math.max(root.scrollHeight, innerHeight) - scrollY };
  /** @type {Map<Node, Controls.Sight>} */
  const sights = new Map();

  /** @type {(a: Area, b: Area) => Area} */
  const overlap = (a, b) => ({ left: Math.max(a.left, b.left), top: Math.max(a.top, b.top), right: Math.min(a.right, b.right), bottom: Math.min(a.bottom, b.bottom) });

  /** @param {Element} element */
  function isOpaque(element) {
    const { backgroundColor, backgroundImage, opacity } = getComputedStyle(element);
    const alpha = Number(/(?:rgba\(.*,|\/) ([\d.]+)\)$/.exec(backgroundColor)?.[1] ?? 1);
    const painted = alpha > 0.3 || backgroundImage.includes("url(") || element.matches("img, video");
    return painted && Number(opacity) > 0.3 && element.checkVisibility({ opacityProperty: true });
  }

  /**
   * @param {Element} element
   * @param {CSSStyleDeclaration} style
   * @param {Area} shown
   */
  function isCovered(element, style, shown) {
    const x = (shown.left + shown.right) / 2, y = (shown.top + shown.bottom) / 2;
    // A tooltip lets the pointer through, and a link must not.
    if (style.pointerEvents === "none") return element.closest("a[href], button:enabled") !== null && element.closest("svg, img, .disabled, [aria-disabled]") === null && !takesPress(element);
    if (y < 0 || y >= innerHeight || style.display === "contents") return false;
    const stack = /** @type {Document | ShadowRoot} */ (element.getRootNode()).elementsFromPoint(x, y), depth = stack.indexOf(element);
    return depth < 0 || stack.slice(0, depth).some((above) => !element.contains(above) && !above.contains(element) && isOpaque(above));
  }

  /** @param {Element} element */
  const takesPress = (element) => getComputedStyle(element.closest("a[href], button") ?? element).pointerEvents !== "none";

  /**
   * @param {Node} node
   * @param {DOMRect | undefined} rect
   * @param {Element} element the node itself, or the parent of a text
   * @param {CSSStyleDeclaration} style
   * @param {{reach: Area, seen: Area}} around
   */
  function add(node, rect, element, style, { reach, seen }) {
    if (!rect || rect.width < 2 || rect.height < 2 || style.visibility !== "visible") return;
    const part = overlap(rect, reach), now = overlap(rect, seen);
    const fits = part.right - part.left >= 0.85 * rect.width && part.bottom - part.top >= 0.5 * rect.height;
    const scrolledAway = now.right - now.left < 2 || now.bottom - now.top < 2;
    const text = node instanceof Text ? node.data.replace(/\s+/g, " ").trim().slice(0, 2000).toWellFormed() : "";
    sights.set(node, { text, box: { X: rect.x, Y: rect.y, W: rect.width, H: rect.height }, reached: fits && (scrolledAway || !isCovered(element, style, now)) });
  }

  /**
   * What is left for an element's children. Scrolling it brings all of its content into reach.
   * @param {Element} element
   * @param {CSSStyleDeclaration} style
   * @param {{reach: Area, seen: Area}} outer
   */
  function inside(element, style, outer) {
    const isWindow = element === document.body && getComputedStyle(document.documentElement).overflow === "visible";
    if (style.overflow === "visible" || isWindow || style.display === "inline" || style.display === "contents") return outer;
    const rect = element.getBoundingClientRect(), clipsX = style.overflowX !== "visible", clipsY = style.overflowY !== "visible";
    const own = { left: clipsX ? rect.left : -Infinity, right: clipsX ? rect.right : Infinity, top: clipsY ? rect.top : -Infinity, bottom: clipsY ? rect.bottom : Infinity };
    const reach = overlap(own, outer.reach), usableWidth = 120, usableHeight = 24;
    if (/auto|scroll/.test(style.overflowY) && reach.bottom - reach.top >= usableHeight) {
      reach.top -= element.scrollTop;
      reach.bottom += element.scrollHeight - element.clientHeight - element.scrollTop;
    }
    if (/auto|scroll/.test(style.overflowX) && reach.right - reach.left >= usableWidth && rect.width < 2 * (reach.right - reach.left) && rect.height < innerHeight / 2) {
      reach.left -= element.scrollWidth - element.clientWidth;
      reach.right += element.scrollWidth - element.clientWidth;
    }
    return { reach, seen: overlap(own, outer.seen) };
  }

  /**
   * @param {Element} element
   * @param {{reach: Area, seen: Area}} inFlow what clips it in the flow
   * @param {{reach: Area, seen: Area}} positioned what clips it out of the flow
   */
  function visit(element, inFlow, positioned) {
    const style = getComputedStyle(element);
    if (Number(style.opacity) < 0.1 || (style.display !== "contents" && !element.checkVisibility())) return;
    const isFixed = style.position === "fixed" && !(/** @type {HTMLElement} */ (element).offsetParent);
    const around = isFixed ? { reach: inWindow, seen: inWindow } : /absolute|fixed/.test(style.position) ? positioned : inFlow;
    if (element.matches("img, svg, canvas, video, iframe, input, select, textarea")) return add(element, element.getBoundingClientRect(), element, style, around);
    if (style.backgroundImage.includes("url(")) add(element, element.getBoundingClientRect(), element, style, around);
    const inner = inside(element, style, around), holdsPositioned = style.position !== "static" || style.transform !== "none";
    const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
    for (const child of assigned.length > 0 ? assigned : (element.shadowRoot ?? element).childNodes) {
      if (child instanceof Element) {
        visit(child, inner, holdsPositioned ? inner : positioned);
      } else if (child instanceof Text && child.data.trim() && !element.matches("details:not([open])")) {
        range.selectNodeContents(child);
        add(child, [...range.getClientRects()].find((line) => line.width > 0), element, style, inner);
      }
    }
  }

  const whole = { reach: onPage, seen: inWindow };
  if (document.body) visit(document.body, whole, whole);
  return sights;
});
