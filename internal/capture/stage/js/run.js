// Runs steps that share one survey of the page, and merges what they return.
// The site's own styles are never edited: see force.
(
  /**
   * @param {((kit: StepKit) => object | void | Promise<object | void>)[]} steps
   * @param {StepOptions} options
   */
  async function run(steps, options) {
    const world = /** @type {Record<symbol, StepMemory>} */ (/** @type {unknown} */ (globalThis));
    const key = Symbol.for("esb.page"); // an element's id would shadow a name
    if (!world[key]) {
      world[key] = { sheet: new CSSStyleSheet(), rules: new Set(), frames: new WeakMap(), appeared: new Map(), mounted: [], grown: new WeakSet() };
      world[key].sheet.replaceSync("esb-own {}");
    }
    const memory = world[key];
    const pictorial = new Set(["img", "svg", "canvas", "video", "iframe", "frame", "embed", "object"]);
    const controls = "button, a, summary, [role=button], input[type=button], input[type=submit], [onclick]";
    const fields = "textarea, input:is(:not([type]), [type=text], [type=email], [type=password], [type=tel])";
    /** @type {Part[] | null} */
    let surveyed = null;
    /** @type {Set<Document | ShadowRoot>} */
    const roots = new Set([document]);
    let altered = false;

    /** @param {CSSStyleDeclaration} style */
    const isFaded = (style) => Number(style.opacity) < 0.05 || /^(inset\([^)]*100%|circle\(0(px|%))/.test(style.clipPath);

    /**
     * The nodes that are drawn inside an element.
     * @param {Element} element
     * @param {CSSStyleDeclaration} style
     * @returns {Iterable<Node>}
     */
    function contents(element, style) {
      if (pictorial.has(element.localName) || element.localName === "select" || element.localName === "textarea") return [];
      if (style.contentVisibility === "hidden") return [];
      if (element instanceof HTMLDetailsElement && !element.open) return element.querySelectorAll(":scope > summary");
      if (element instanceof HTMLSlotElement && element.assignedNodes().length > 0) return element.assignedNodes();
      if (element.shadowRoot) roots.add(element.shadowRoot);
      return (element.shadowRoot ?? element).childNodes;
    }

    function survey() {
      /** @type {Part[]} */
      const parts = [];
      /**
       * @param {HTMLElement} element
       * @param {Part | null} parent
       * @param {boolean} faded whether an ancestor is, which no child can undo
       */
      function visit(element, parent, faded) {
        const style = getComputedStyle(element);
        if (parent && style.display === "none") return;
        /** @type {Part} */
        const part = { element, style, parent, children: [], position: style.position, texts: [], own: 0, letters: 0, pictorial: pictorial.has(element.localName), veil: null };
        faded ||= isFaded(style);
        if (faded || style.visibility !== "visible") part.veil = parent?.veil ?? part;
        parts.push(part);
        parent?.children.push(part);
        for (const node of style.display === "none" ? [] : contents(element, style)) {
          if (node instanceof Element) visit(/** @type {HTMLElement} */ (node), part, faded);
          const length = node instanceof Text ? node.data.trim().length : 0;
          if (length === 0) continue;
          part.own += length;
          part.texts.push(/** @type {Text} */ (node));
        }
        part.letters += part.own;
        if (parent) parent.letters += part.letters;
      }
      visit(document.documentElement, null, false);
      return parts;
    }

    /** @param {Part} part */
    function within(part) {
      const found = [];
      for (const stack = [part]; stack.length > 0;) {
        const next = /** @type {Part} */ (stack.pop());
        found.push(next);
        for (const child of next.children.toReversed()) stack.push(child);
      }
      return found;
    }

    /** @param {Part} part */
    function ancestors(part) {
      const found = [];
      for (let above = part.parent; above; above = above.parent) found.push(above);
      return found;
    }

    /** @type {Map<Part, {box: DOMRect, x: boolean, y: boolean} | null>} */
    const clips = new Map();
    /** @param {Part} part */
    function clipOf(part) {
      if (!clips.has(part)) {
        // The root's overflow belongs to the window, and so does the body's unless the root has one.
        const windows = !part.parent || (part.element === document.body && part.parent.style.overflow === "visible");
        const clipping = !windows && part.style.overflow !== "visible" && !/^(inline|contents)$/.test(part.style.display);
        clips.set(part, clipping ? { box: part.element.getBoundingClientRect(), x: part.style.overflowX !== "visible", y: part.style.overflowY !== "visible" } : null);
      }
      return clips.get(part);
    }

    /** @type {StepKit["exposed"]} */
    function exposed(part, box = part.element.getBoundingClientRect()) {
      let { left, top, right, bottom } = box;
      let escaping = false;
      for (let around = /** @type {Part | null} */ (part); around; around = around.parent) {
        if (escaping && around.position === "static") continue;
        const clip = clipOf(around);
        if (clip?.x) [left, right] = [Math.max(left, clip.box.left), Math.min(right, clip.box.right)];
        if (clip?.y) [top, bottom] = [Math.max(top, clip.box.top), Math.min(bottom, clip.box.bottom)];
        if (around.position === "fixed") break;
        escaping = around.position === "absolute";
      }
      const onPage = right + scrollX > 0 && bottom + scrollY > 0 && left < document.documentElement.scrollWidth;
      return onPage && right - left > 2 && bottom - top > 2 ? new DOMRect(left, top, right - left, bottom - top) : null;
    }

    /** @param {Part} part */
    function wording(part) {
      /** @param {string} text */
      const tidy = (text) => text.replace(/\s+/g, " ").trim();
      /** @type {Wording} */
      const found = { text: "", prose: "", controls: [], fields: 0 };
      /**
       * @param {Part} inner
       * @param {boolean} inControl
       */
      function read(inner, inControl) {
        const { element } = inner, from = found.text.length, control = !inControl && element.matches(controls);
        const frame = memory.frames.get(element);
        const own = inner.style.visibility === "visible" ? inner.texts.map((text) => text.data).join(" ") : "";
        found.text += ` ${frame?.text ?? own}`;
        if (!control && !inControl) found.prose += ` ${frame?.prose ?? own}`;
        found.controls.push(...frame?.controls ?? []);
        found.fields += frame?.fields ?? Number(element.matches(fields));
        for (const child of inner.children) read(child, inControl || control);
        if (control) found.controls.push(tidy(found.text.slice(from)) || tidy(element.getAttribute("value") ?? element.getAttribute("aria-label") ?? ""));
      }
      read(part, false);
      return { ...found, text: tidy(found.text), prose: tidy(found.prose) };
    }

    function forget() {
      surveyed = null;
      clips.clear();
    }

    /** @type {StepKit["force"]} */
    function force(element, name, declarations, { value, pseudo = "" } = {}) {
      const attribute = `data-esb-${name}`;
      const mark = value ?? element.getAttribute(attribute) ?? String(memory.rules.size);
      // Among important declarations, those in a layer beat all that are in none.
      const rule = `@layer esb { [${attribute}="${mark}"]${pseudo} { ${declarations.split(";").map((one) => `${one} !important`).join(";")} } }`;
      if (!memory.rules.has(rule)) memory.sheet.insertRule(rule, memory.sheet.cssRules.length);
      memory.rules.add(rule);
      const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
      if (root.adoptedStyleSheets && !root.adoptedStyleSheets.includes(memory.sheet)) root.adoptedStyleSheets.push(memory.sheet);
      element.setAttribute(attribute, mark);
      altered = true;
      forget();
    }

    function endAnimations() {
      for (const animation of [...roots].flatMap((root) => root.getAnimations())) {
        // What follows the page's scroll position, such as a progress bar, is right as it is.
        if (animation.timeline?.constructor.name === "ScrollTimeline" || animation.playState === "finished") continue;
        try { animation.finish(); } catch { animation.cancel(); /* it has no end, and would differ in each picture */ }
        forget();
      }
    }

    /** @type {StepKit} */
    const kit = {
      options, memory, forget, within, ancestors, exposed, wording, force, endAnimations,
      overlays: [],
      parts: () => surveyed ??= survey(),
      isVeil: (style) => isFaded(style) || style.visibility !== "visible",
      altered: () => altered,
    };
    const result = {};
    for (const step of steps) Object.assign(result, await step(kit));
    return result;
  }
);
