// Reads what an element's look owes to other things than the site's rules: to the
// browser's own sheet and to attributes, and to animations that have ended.
(
  /**
   * @param {Tree.Values} values
   * @returns {Tree.Defaults}
   */
  function defaults(values) {
    /** @param {string} pattern */
    const around = (pattern) => ["top", "right", "bottom", "left"].map((side) => pattern.replace("*", side));
    const margin = around("margin-*"), padding = around("padding-*");
    const border = [...around("border-*-width"), ...around("border-*-style"), ...around("border-*-color")];
    const font = ["font-family", "font-size", "font-weight", "line-height", "letter-spacing"];
    /** @type {[string, string[]][]} */
    const table = [
      ["html", ["font-family"]],
      ["body[text]", ["color"]],
      ["body, p, dl, dd, blockquote, figure, pre, legend, form", [...margin, ...padding]],
      ["h1, h2, h3, h4, h5, h6", [...margin, "font-size", "font-weight"]],
      ["ul, ol, menu", [...margin, ...padding, "list-style-type"]],
      ["hr, fieldset", [...margin, ...padding, ...border, "color", "background-color", "height"]],
      ["a[href]", ["color", "text-decoration-line"]],
      ["code, kbd, samp, pre, tt", ["font-family", "font-size"]],
      ["small, big, sub, sup", ["font-size"]],
      ["font", ["font-size", "color", "font-family"]],
      ["table", [...margin, ...border, "border-collapse", "border-spacing", "box-sizing", "width", "float"]],
      ["td, th", [...padding, ...border, "width", "height"]],
      ["img, video, canvas, svg, iframe, embed, object", [...margin, ...border, "width", "height", "float", "vertical-align"]],
      ["button, input, select, textarea", [...margin, ...padding, ...border, ...font, "color", "background-color", "box-sizing", "display", "text-align"]],
      ["dialog, [popover]", [...margin, ...padding, ...border, ...around("*"), "display", "position", "width", "height", "max-width", "max-height", "color", "background-color"]],
      ["[align], center, th", ["text-align"]],
      ["[valign], [valign] > *", ["vertical-align"]],
      ["br[clear]", ["clear"]],
      ["[bgcolor]", ["background-color"]],
      ["[nowrap], nobr", ["text-wrap-mode"]],
      ["[hidden], slot, center", ["display"]],
    ];
    const selectors = table.flatMap(([list]) => list.split(", ")), tags = new Set(selectors.filter((selector) => /^\w+$/.test(selector)));
    const styledByAttribute = selectors.filter((selector) => !tags.has(selector)).join();
    const telling = ["type", "width", "height", "align", "valign", "bgcolor", "color", "hidden", "open", "disabled", "nowrap", "border", "bordercolor", "cellspacing", "face", "size", "hspace", "vspace", "clear"];
    /** What a table does not inherit in quirks mode, or from a center element. */
    const resetByTable = ["text-align", "font-size", "font-weight", "line-height", "color"];

    /**
     * @param {string} name
     * @param {string} value
     */
    function saysNothing(name, value) {
      if (name === "display" || name === "border-spacing" || border.includes(name)) return false;
      return value === "auto" ? !margin.includes(name) : /^(0px|none|baseline)$/.test(value);
    }

    /** @param {Element} element */
    function resets(element) {
      if (element.localName !== "table" || !element.parentElement) return [];
      const own = getComputedStyle(element), above = getComputedStyle(element.parentElement);
      return resetByTable.filter((name) => own.getPropertyValue(name) !== above.getPropertyValue(name));
    }

    /**
     * In quirks mode, the browser's own margins do not show at the edges of a cell or at the top of the body.
     * @param {Element} element
     */
    function swallowed(element) {
      if (document.compatMode !== "BackCompat" || !element.matches(":is(td, th, body) > :is(p, h1, h2, h3, h4, h5, h6, ul, ol, dl, blockquote, pre)")) return [];
      const around = [...element.parentElement?.childNodes ?? []].filter((node) => node instanceof Element || (node instanceof Text && node.data.trim()));
      return [...(around[0] === element ? ["margin-top"] : []), ...(around.at(-1) === element && !element.matches("body > *") ? ["margin-bottom"] : [])];
    }

    return {
      key(element) {
        if (!tags.has(element.localName) && !element.matches(styledByAttribute)) return "";
        const style = getComputedStyle(element);
        return [element.localName, ...telling.map((name) => element.getAttribute(name) ?? "-"), element.matches(":popover-open, [href], [valign] > *"),
          style.fontSize, element.parentElement && getComputedStyle(element.parentElement).fontSize, style.listStyleType, style.textAlign,
          resets(element), swallowed(element), element.matches("td, th, ul, ol, dl") && style.padding + style.margin + style.border].join();
      },
      read(element, authored) {
        const computed = element.computedStyleMap(), unshown = swallowed(element);
        /** @type {Tree.Declarations} */
        const found = {};
        for (const name of [...table.flatMap(([selector, names]) => (element.matches(selector) ? names : [])), ...resets(element)]) {
          if ((name in authored && !authored[name].startsWith("revert")) || unshown.includes(name)) continue;
          const value = String(computed.get(name));
          const unseenBorder = border.includes(name) && String(computed.get(name.replace(/-\w+$/, "-style"))) === "none" && !(name.replace(/-\w+$/, "-style") in authored);
          if (!unseenBorder && !saysNothing(name, value)) found[name] = name.endsWith("color") ? values.hex(value) : value;
        }
        // The browser sizes headings and small print by their parent, whose size may follow the window's.
        if (found["font-size"] && element.parentElement && !element.matches("button, input, select, textarea")) {
          found["font-size"] = `${Number((parseFloat(found["font-size"]) / parseFloat(getComputedStyle(element.parentElement).fontSize)).toFixed(4))}em`;
        }
        return found;
      },
      settled(element, computed, authored) {
        /** @type {Tree.Declarations} */
        const found = {};
        if (Number(authored.opacity) < 0.1 && Number(computed.opacity) >= 0.1) found.opacity = computed.opacity;
        if (authored.visibility === "hidden" && computed.visibility === "visible") found.visibility = "visible";
        for (const name of ["transform", "translate", "scale", "clip-path", "filter"]) {
          const atRest = () => /^(none|0px( 0px)?|1|matrix\(1, 0, 0, 1, 0, 0\))$/.test(computed.getPropertyValue(name));
          if (authored[name] && authored[name] !== "none" && !/calc|%/.test(authored[name]) && element.checkVisibility() && atRest()) found[name] = "none";
        }
        if (!/forwards|both/.test(authored["animation-fill-mode"] ?? "")) return found;
        for (const { effect } of element.getAnimations()) {
          const last = effect instanceof KeyframeEffect ? effect.getKeyframes().at(-1) : undefined;
          for (const [name, value] of Object.entries(last ?? {})) {
            const property = name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
            if (typeof value === "string" && property !== "offset" && CSS.supports(property, value)) found[property] = value;
          }
        }
        return found;
      },
    };
  }
);
