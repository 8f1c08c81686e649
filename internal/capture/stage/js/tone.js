// Reads what tells a dark theme from the light one.
(
  /** @param {StepKit} kit */
  function tone(kit) {
    /** @type {Map<string, number>} */
    const letters = new Map();
    let text = "", background = "", largest = 0;
    for (const { element, style, own, children } of kit.parts().slice(0, 3000)) {
      if (own > 0) {
        letters.set(style.color, (letters.get(style.color) ?? 0) + own);
        if ((letters.get(style.color) ?? 0) > (letters.get(text) ?? 0)) text = style.color;
      }
      if (children.length === 0 || style.backgroundColor === "rgba(0, 0, 0, 0)") continue;
      const area = element.offsetWidth * element.offsetHeight;
      if (area >= largest) [largest, background] = [area, style.backgroundColor];
    }
    // A canvas turns any notation into sRGB.
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true }));
    /** @param {string} colour */
    function lightness(colour) {
      for (const fill of ["#fff", colour]) {
        pen.fillStyle = fill;
        pen.fillRect(0, 0, 1, 1);
      }
      const [r, g, b] = pen.getImageData(0, 0, 1, 1).data;
      return (0.3 * r + 0.59 * g + 0.11 * b) / 255;
    }
    const roots = [document.documentElement, document.body ?? document.documentElement];
    const inverted = roots.some((element) => /invert\((1|0\.[6-9])/.test(getComputedStyle(element).filter));
    const paper = background === "" ? 1 - lightness(text || "#000") : lightness(background);
    return {
      tone: { text, background, dark: (paper < 0.4) !== inverted },
      roots: roots.map((element) => ({ tag: element.localName, attributes: Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value])) })),
    };
  }
);
