// Takes a selector apart: what can be matched at rest, and the state and
// pseudo-element that it waits for.
(/** @returns {Tree.Selectors} */ function selectors() {
  /**
   * Splits at the characters that stand outside brackets, strings and escapes. Each part keeps its separator in front.
   * @param {string} text
   * @param {RegExp} at
   */
  function split(text, at) {
    const parts = [];
    let start = 0, depth = 0, quote = "";
    for (let i = 0; i < text.length; i++) {
      const c = text[i];
      if (c === "\\") i += /^[0-9a-f]{1,6} ?/i.exec(text.slice(i + 1, i + 8))?.[0].length ?? 1;
      else if (quote) quote = c === quote ? "" : quote;
      else if (c === '"' || c === "'") quote = c;
      else if (c === ")" || c === "]") depth--;
      else {
        const secondColon = c === ":" && text[i - 1] === ":" && start === i - 1;
        if (depth === 0 && i > start && !secondColon && at.test(c)) {
          parts.push(text.slice(start, i));
          start = i;
        }
        if (c === "(" || c === "[") depth++;
      }
    }
    return [...parts, text.slice(start)];
  }

  /** @param {string} text */
  const simples = (text) => split(text, /[ >+~.#:[]/).map((part) => part.replace(/^[ >+~,]+/, "")).filter(Boolean);

  /**
   * @param {string} text
   * @returns {number}
   */
  function specificity(text) {
    let sum = 0;
    for (const part of simples(text)) {
      const [, name, inner] = /^:([\w-]+)\((.*)\)$/s.exec(part) ?? [];
      if (name === "where" || part === "*") continue;
      if (name === "is" || name === "not" || name === "has") sum += Math.max(...split(inner, /,/).map(specificity));
      else if (part[0] === "#") sum += 1e6;
      else sum += /^([.[]|:[^:])/.test(part) ? 1e3 : 1;
    }
    return sum;
  }

  const dynamic = /(?<!\\|:not\():(hover|focus-visible|focus-within|focus|checked)(?![\w-])/g;
  const tailwindGroup = /:is\(:where\((\.group[^)]*)\):hover \*\)/;
  /** @param {string} text */
  const atRest = (text) => text.replace(dynamic, ":is(*)");

  /**
   * Finds the state, and which element is in it.
   * @param {string[]} compounds each with its combinator in front
   */
  function awaited(compounds) {
    const at = compounds.findLastIndex((compound) => compound.search(dynamic) >= 0);
    if (at < 0) return { state: "", anchor: "" };
    const state = [...compounds[at].matchAll(dynamic)].at(-1)?.[1] ?? "";
    const group = tailwindGroup.exec(compounds[at]);
    if (group) return { state, anchor: group[1] };
    return { state, anchor: at === compounds.length - 1 ? "" : atRest(compounds.slice(0, at + 1).join("")) };
  }

  /**
   * What an element must have to match: ".class", "#id", "tag" or "[attribute", or else "".
   * @param {string} compound
   */
  function keyOf(compound) {
    const parts = simples(compound);
    const attribute = parts.map((part) => /^\[[a-z][a-z\d-]*(?=[~^$*]?=|\])/.exec(part)?.[0]).find(Boolean);
    const key = parts.find((part) => /^[#.]/.test(part)) ?? parts.find((part) => /^[a-z][\w-]*$/i.test(part))?.toLowerCase() ?? attribute ?? "";
    return unescaped(key);
  }

  /** @param {string} name */
  const unescaped = (name) => name.replace(/\\([0-9a-f]{1,6}) ?|\\(.)/gi, (_, code, plain) => plain ?? String.fromCodePoint(parseInt(code, 16)));
  /** @param {string} compound */
  const classesOf = (compound) => simples(compound).filter((part) => part[0] === ".").map((part) => unescaped(part.slice(1)));

  /**
   * @param {string} text as the CSSOM writes it
   * @returns {Tree.Selector}
   */
  function parse(text) {
    const weight = specificity(text);
    let pseudo = "";
    /** @type {Tree.Selector["reach"]} */
    let reach = "";
    const slotted = /::slotted\((.*)\)$/.exec(text), host = /^:host(?:\((.*)\))?$/.exec(text);
    if (slotted || host) [text, reach] = slotted ? [slotted[1], "slotted"] : [host?.[1] ?? "*", "host"];
    const part = /::part\(([\w-]+)\)/.exec(text);
    if (part) [text, reach] = [`[part~=${part[1]}]${text.slice(part.index + part[0].length)}`, "part"];
    const element = /(?<!\\)::([\w-]+)(?:\(.*\))?[\w:-]*$/.exec(text);
    if (element) [text, pseudo] = [text.slice(0, element.index), element[1].replace("-webkit-input-", "")];
    if (/(^|[ >+~])$/.test(text)) text += "*";
    const compounds = split(text, / /);
    const ancestors = compounds.slice(0, -1).filter((_, i) => !/^ [+~]$/.test(compounds[i + 1]));
    const subject = compounds.at(-1) ?? "", isPlain = !reach && /^(\*|[a-z][a-z\d]*|(\.[\w-]+)+)$/.test(text);
    const asks = { key: keyOf(subject), classes: reach ? [] : classesOf(subject), needs: reach ? [] : ancestors.flatMap(classesOf), isPlain };
    return { text, query: atRest(text), ...asks, specificity: weight, pseudo, reach, ...awaited(compounds) };
  }
  return { split, parse };
});
