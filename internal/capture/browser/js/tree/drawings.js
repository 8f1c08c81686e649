// Copies an inline SVG so that it looks the same without the page's styles. Only
// shapes and paint are copied: no script, link or handler.
(
  /**
   * @param {Tree.Values} values
   * @returns {Tree.Drawings}
   */
  function drawings(values) {
    const shapes = new Set(("svg g defs symbol use path rect circle ellipse line polyline polygon linearGradient radialGradient stop " +
      "clipPath mask pattern marker").split(" "));
    const geometry = new Set(("id d x y x1 x2 y1 y2 cx cy r rx ry fx fy width height points transform viewBox preserveAspectRatio offset pathLength " +
      "gradientUnits gradientTransform patternUnits patternTransform clipPathUnits maskUnits markerWidth markerHeight refX refY orient clip-path mask").split(" "));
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
        if (!shapes.has(tag) || undrawn || ++copied > maxShapes) return "";
        /** @type {Tree.Declarations} */
        const attrs = {}, paint = /** @type {Tree.Declarations} */ ({});
        for (const { name, value } of element.attributes) {
          if (geometry.has(name) && !/url\((?!["']?#)/.test(value)) attrs[name] = value;
        }
        for (const name of Object.keys(inherited)) {
          const value = (paint[name] = style.getPropertyValue(name));
          const followsText = value === color && (element.getAttribute(name) !== null || value !== inherited.fill);
          if (value !== outer[name] || (followsText && element.hasAttribute(name))) attrs[name] = followsText ? "currentColor" : value.replace(/^url\("[^#]*#(.*)"\).*/, "url(#$1)");
        }
        if (element !== svg && style.opacity !== "1") attrs.opacity = style.opacity;
        if (element !== svg && !attrs.transform && style.transform !== "none" && style.transformOrigin === "0px 0px") attrs.transform = style.transform;
        if (tag === "stop") Object.assign(attrs, { "stop-color": style.stopColor, "stop-opacity": style.stopOpacity });
        const link = tag === "use" ? (element.getAttribute("href") ?? element.getAttribute("xlink:href") ?? "") : "";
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
        let inner = [...element.children].map((child) => copy(child, paint)).join("");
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
