// Answers a media query for any window width, and names the widths at which its answer changes.
(/** @returns {Tree.Media} */ function media() {
  const feature = /\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)/g;
  const yes = "(min-width: 0px)", no = "(max-width: 0px)";
  // A phone lays a page without a viewport out far wider than its screen.
  const zoomedOut = navigator.maxTouchPoints > 0 && document.documentElement.clientWidth > screen.width;

  /** @param {string} length */
  function pixels(length) {
    try {
      return CSSNumericValue.parse(length.replace(/([\d.]+)r?em/g, (_, n) => `${n * 16}px`).replace(/^0$/, "0px")).to("px").value;
    } catch {
      return NaN;
    }
  }

  /**
   * The whole widths, from the first and below the second, for which one feature holds.
   * @param {string} text
   * @returns {number[] | null} null if it is not about the width
   */
  function range(text) {
    if (text.includes("device-width") && zoomedOut) return null;
    const plain = text.slice(1, -1).replace("device-width", "width").replace(/^min-width:/, "width >=").replace(/^max-width:/, "width <=");
    const found = /^(?:([^<>=]+) ([<>]=?) )?width(?: ([<>]=?) ([^<>=]+))?$/.exec(plain);
    if (!found) return null;
    const bounds = [0, Infinity];
    const flipped = found[2]?.replace(/[<>]/, (sign) => (sign === "<" ? ">" : "<"));
    for (const [sign, length] of [[flipped, found[1]], [found[3], found[4]]]) {
      if (!sign) continue;
      const px = pixels(length.trim());
      if (Number.isNaN(px)) return null;
      bounds[sign[0] === ">" ? 0 : 1] = sign === ">=" || sign === "<" ? Math.ceil(px) : Math.floor(px) + 1;
    }
    return bounds;
  }

  /**
   * @param {string} query
   * @param {(bounds: number[]) => string} answer
   * @returns {string}
   */
  function rewrite(query, answer) {
    return query.replace(feature, (text) => {
      const bounds = range(text);
      if (bounds) return answer(bounds);
      // A headless browser has no mouse, and the desktop that it stands for has.
      if (navigator.maxTouchPoints === 0 && /^\((any-)?(hover|pointer)\b/.test(text)) return /none|coarse/.test(text) ? no : yes;
      return /^\((not )?\(/.test(text) ? `(${rewrite(text.slice(1, -1), answer)})` : text;
    });
  }

  /** @type {Map<string, boolean>} */
  const answers = new Map();
  /** @type {Map<string, number[]>} */
  const edges = new Map();
  return {
    // A phone widens its window for content that overflows, and a desktop counts the scroll bar.
    width: navigator.maxTouchPoints > 0 ? document.documentElement.clientWidth : innerWidth,
    breakpoints(query) {
      let found = edges.get(query);
      if (!found) {
        /** @type {number[]} */
        const all = [];
        rewrite(query, (bounds) => (all.push(...bounds), ""));
        edges.set(query, (found = all.filter((width) => width > 0 && width < Infinity)));
      }
      return found;
    },
    holds(query, width) {
      const key = width + query;
      let answer = answers.get(key);
      if (answer === undefined) {
        answers.set(key, (answer = matchMedia(rewrite(query, ([from, below]) => (width >= from && width < below ? yes : no))).matches));
      }
      return answer;
    },
  };
});
