// Reads the styles that hover and focus usually change.
(
  /** @param {Element[]} elements */
  function styles(...elements) {
    const properties = [
      "color", "background-color", "border-top-color", "box-shadow", "opacity", "transform", "filter",
      "text-decoration-line", "outline-color", "outline-style", "outline-width", "outline-offset",
    ];
    return elements.map((element) => {
      // A transition would give its starting value.
      for (const animation of element.getAnimations()) {
        try { animation.finish(); } catch { /* it has no end */ }
      }
      const style = getComputedStyle(element);
      const drawn = properties.filter((name) =>
        !(name.startsWith("outline") && style.outlineStyle === "none") && !(name === "border-top-color" && style.borderTopWidth === "0px"));
      return Object.fromEntries(drawn.map((name) => [name, style.getPropertyValue(name)]));
    });
  }
)
