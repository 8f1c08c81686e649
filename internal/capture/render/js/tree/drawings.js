// Copies an inline SVG so that it looks the same without the page's styles. No
// script, link or handler is copied.
(
  /**
   * @param {Tree.Values} values
   * @returns {Tree.Drawings}
   */
  function drawings(values) {
    const unsafe = /^(script|style|foreignObject|metadata|desc|title|set|handler|listener)$|:/;
    /** What is code, or is taken from the computed style instead. */
    const unwanted = /^(on|data-|aria-|class$|style$|role$|href$|tabindex$|focusable$|version$|xmlns|opacity$|color$|display$|font-|enable-background$)|:/;
    const inherited = {
      fill: "rgb(0, 0, 0)", "fill-opacity": "1", "fill-rule": "nonzero", "clip-rule": "nonzero", stroke: "none", "stroke-width": "1px", "stroke-opacity": "1",
      "stroke-linecap": "butt", "stroke-linejoin": "miter", "stroke-dasharray": "none", "stroke-dashoffset": "0px",
    };
    const maxShapes = 5000;
    /** @param {string} text */
    const escaped = (text) => text.replace(/[&<>"]/g, (c) => `&#${c.charCodeAt(0)};`);

    /** @param {SVGSVGElement} svg */
    function draw(svg) {
      const { color } = getComputedStyle(svg);
      const root = /** @type {Document | ShadowRoot} */ (svg.getRootNode());
      /** @type {Tree.Label[]} */
      const labels = [];
      /** @type {Set<Element>} */
      const borrowed = new Set();
      let copied = 0;

      /** @param {Element} element */
      function addLabel(element) {
        const text = element.textContent?.trim(), box = element.getBoundingClientRect();
        if (!text || box.width === 0 || !element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return;
        const style = getComputedStyle(element);
        labels.push({ text, box: [box.x + scrollX, box.y + scrollY, box.width, box.height], size: parseFloat(style.fontSize), weight: style.fontWeight, color: values.hex(element instanceof SVGElement ? style.fill : style.color) });
      }

      /**
       * @param {Element} element
       * @param {Tree.Declarations} outer the paint of its parent
       * @returns {string}
       */
      function copy(element, outer) {
        const style = getComputedStyle(element);
        if (element.localName === "text" || element.localName === "foreignObject") {
          const leaves = [...element.querySelectorAll(":not(title, style, script, :has(*))")];
          (leaves.length > 0 ? leaves : [element]).forEach(addLabel);
        }
        const undrawn = element !== svg && !element.matches("symbol, defs") && style.display === "none";
        const tag = element.localName === "a" ? "g" : element.localName;
        if (unsafe.test(tag) || /href/.test(element.getAttribute("attributeName") ?? "") || undrawn || ++copied > maxShapes) return "";
        /** @type {Tree.Declarations} */
        const attrs = {}, paint = /** @type {Tree.Declarations} */ ({});
        for (const { name, value } of element.attributes) {
          if (!unwanted.test(name) && !(name in inherited) && !/url\((?!["']?#)/.test(value)) attrs[name] = value;
        }
        for (const name of Object.keys(inherited)) {
          const value = (paint[name] = style.getPropertyValue(name));
          const followsText = value === color && (element.getAttribute(name) !== null || value !== inherited.fill);
          if (value !== outer[name] || (followsText && element.hasAttribute(name))) attrs[name] = followsText ? "currentColor" : value.replace(/^url\("[^#]*#(.*)"\).*/, "url(#$1)");
        }
        if (element !== svg && style.opacity !== "1") attrs.opacity = style.opacity;
        if (element !== svg && !attrs.transform && style.transform !== "none" && style.transformOrigin === "0px 0px") attrs.transform = style.transform;
        if (tag === "stop") Object.assign(attrs, { "stop-color": style.stopColor, "stop-opacity": style.stopOpacity });
        if (tag === "text" || tag === "tspan") Object.assign(attrs, { "font-family": style.fontFamily, "font-size": style.fontSize, "font-weight": style.fontWeight, "text-anchor": style.textAnchor });
        if (element instanceof SVGImageElement) attrs["data-image"] = URL.parse(element.href.baseVal, document.baseURI)?.href ?? "";
        const link = /^(use|textPath|\w+Gradient|pattern|mpath)$/.test(tag) ? (element.getAttribute("href") ?? element.getAttribute("xlink:href") ?? "") : "";
        if (link) attrs[link.startsWith("#") ? "href" : "data-sprite"] = link.startsWith("#") ? link : (URL.parse(link, document.baseURI)?.href ?? "");
        for (const [, id] of Object.values(attrs).join(" ").matchAll(/(?:^| |url\(["']?)#([^ "')]+)/g)) {
          const target = root.getElementById(id);
          if (target && !svg.contains(target)) borrowed.add(target);
        }
        if (element === svg) {
          const box = svg.getBoundingClientRect();
          for (const name of ["id", "x", "y", "width", "height", "transform"]) delete attrs[name];
          if (box.width > 0 && !svg.querySelector(":scope > use")) attrs.viewBox ??= `0 0 ${box.width} ${box.height}`;
        }
        const isText = element instanceof SVGTextContentElement;
        let inner = [...element.childNodes].map((child) => (child instanceof Element ? copy(child, paint) : isText && child instanceof Text ? escaped(child.data) : "")).join("");
        if (element === svg) {
          for (const target of borrowed) inner += `<defs>${copy(target, inherited)}</defs>`;
        }
        return `<${tag}${Object.entries(attrs).map(([name, value]) => ` ${name}="${escaped(value)}"`).join("")}${inner ? `>${inner}</${tag}>` : "/>"}`;
      }
      return { drawing: copy(svg, inherited), labels };
    }
    return { draw };
  }
);
