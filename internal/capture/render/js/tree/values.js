// Turns what a rule declares into longhands whose custom properties are filled
// in. Lengths stay as the author wrote them; colours become #rrggbbaa.
(
  /**
   * @param {Tree.Selectors} selectors
   * @param {Map<string, CSSPropertyRule>} registered
   * @returns {Tree.Values}
   */
  function values(selectors, registered) {
    const scratch = document.createElement("div").style;
    const brush = new OffscreenCanvas(1, 1).getContext("2d");
    const dark = /^(only )?dark/.test(getComputedStyle(document.documentElement).colorScheme) ||
      (getComputedStyle(document.documentElement).colorScheme.includes("dark") && matchMedia("(prefers-color-scheme: dark)").matches);
    const maxValueLength = 200_000; // custom properties that name each other can double at each step

    /**
     * @template T
     * @param {(key: string) => T} make
     * @returns {(key: string) => T}
     */
    function remembered(make) {
      const known = new Map();
      return (key) => (known.has(key) ? known : known.set(key, make(key))).get(key);
    }

    const expand = remembered((declaration) => {
      scratch.cssText = declaration;
      return Object.fromEntries([...scratch].map((name) => [name, scratch.getPropertyValue(name)]));
    });

    const hex = remembered((color) => {
      if (!brush || /currentcolor|^(inherit|initial|unset|revert|none|auto|url)/i.test(color)) return color;
      brush.fillStyle = "#010203";
      brush.fillStyle = `rgb(from ${color} r g b / alpha)`;
      const channels = /^color\(srgb (\S+) (\S+) ([^ )]+)(?: \/ (\S+))?\)/.exec(String(brush.fillStyle));
      if (!channels) return color;
      return `#${channels.slice(1).map((n) => Math.round(255 * Math.min(1, Math.max(0, Number(n ?? 1) || 0))).toString(16).padStart(2, "0")).join("")}`;
    });

    /**
     * Replaces each outermost call of the named functions.
     * @param {string} text
     * @param {RegExp} opening
     * @param {(call: string, inner: string) => string | null} replace
     * @returns {string | null} null once a replacement is
     */
    function replaceCalls(text, opening, replace) {
      let done = "";
      for (let found; (found = opening.exec(text));) {
        let end = found.index + found[0].length;
        for (let depth = 1; depth > 0 && end < text.length; end++) depth += Number(text[end] === "(") - Number(text[end] === ")");
        const value = replace(text.slice(found.index, end), text.slice(found.index + found[0].length, end - 1));
        if (value === null || done.length > maxValueLength) return null;
        [done, text] = [done + text.slice(0, found.index) + value, text.slice(end)];
      }
      return done + text;
    }

    /**
     * @param {string} name
     * @param {Tree.Scope | null} scope
     * @returns {string | null} null where it has no value
     */
    function lookUp(name, scope) {
      const rule = registered.get(name);
      const written = scope?.own.get(name);
      if (!scope || written === "initial" || (written === undefined && rule && !rule.inherits)) return rule?.initialValue ?? null;
      if (!scope.known.has(name)) {
        scope.known.set(name, null); // ends a cycle
        const inherits = written === undefined || written === "inherit" || written === "unset";
        scope.known.set(name, inherits ? lookUp(name, scope.parent) : substitute(written, scope));
      }
      return scope.known.get(name) ?? null;
    }

    /**
     * @param {string} text
     * @param {Tree.Scope} scope
     * @returns {string | null}
     */
    function substitute(text, scope) {
      return replaceCalls(text, /\bvar\(/, (_, inner) => {
        const comma = inner.indexOf(",");
        const value = lookUp((comma < 0 ? inner : inner.slice(0, comma)).trim(), scope);
        return value ?? (comma < 0 ? null : substitute(inner.slice(comma + 1), scope));
      });
    }

    const simplify = remembered((value) => {
      if (/url\(|["']/.test(value)) return value;
      const themed = replaceCalls(value, /\blight-dark\(/, (_, inner) => selectors.split(inner, /,/)[Number(dark)]?.replace(/^, */, "") ?? null);
      return replaceCalls(themed ?? value, /\b(rgba?|hsla?|hwb|(ok)?l(ab|ch)|color|color-mix)\(/, hex) ?? value;
    });

    /** @type {Tree.Declarations} */
    const sides = { "inline-start": "left", "inline-end": "right", "block-start": "top", "block-end": "bottom" };
    if (getComputedStyle(document.body ?? document.documentElement).direction === "rtl") Object.assign(sides, { "inline-start": "right", "inline-end": "left" });
    const physical = remembered((name) => name
      .replace(/(inline|block)-(start|end)/, (side) => sides[side])
      .replace(/^border-(start|end)-(start|end)-/, (_, block, inline) => `border-${sides[`block-${block}`]}-${sides[`inline-${inline}`]}-`)
      .replace(/^inset-/, "").replace("inline-size", "width").replace("block-size", "height"));

    /** @type {WeakMap<CSSStyleDeclaration, Tree.Declaration[]>} */
    const parsed = new WeakMap();
    /** @param {CSSStyleDeclaration} style */
    function declared(style) {
      let list = style.parentRule ? parsed.get(style) : undefined;
      if (list) return list;
      /** @type {string[] | undefined} */
      let shorthands;
      list = [...style].map((name) => {
        const declaration = { name, value: style.getPropertyValue(name), important: style.getPropertyPriority(name) !== "" };
        if (declaration.value || name.startsWith("--")) return declaration;
        // The longhands of a shorthand that holds var() have no value of their own.
        shorthands ??= [...style.cssText.matchAll(/(?:^|; )([a-z-]+): [^;]/g)].map((found) => found[1]);
        const shorthand = shorthands.findLast((candidate) => name in expand(`${candidate}: initial`));
        return shorthand ? { ...declaration, shorthand, value: style.getPropertyValue(shorthand) } : declaration;
      });
      list = list.map((d) => (d.name.startsWith("--") || physical(d.name) === d.name ? d : { ...d, name: physical(d.name), shorthand: d.shorthand ?? d.name }));
      parsed.set(style, list);
      return list;
    }

    /**
     * @param {Tree.Declaration} declaration
     * @param {Tree.Scope} scope
     * @param {string} base
     */
    function resolve({ name, value, shorthand }, scope, base) {
      if (shorthand || value.includes("var(")) {
        const longhands = expand(`${shorthand ?? name}: ${substitute(value, scope) ?? "unset"}`);
        value = longhands[name] ?? Object.entries(longhands).find(([longhand]) => physical(longhand) === name)?.[1] ?? "unset";
      }
      if (value.includes("url(")) return value.replace(/url\("((?!data:|#)[^"]+)"\)/g, (_, url) => `url("${URL.parse(url, base)?.href ?? ""}")`);
      if (value.includes("(")) value = simplify(value);
      return /(^|-)color$|^(fill|stroke)$/.test(name) ? hex(value) : value;
    }
    return { declared, resolve, hex };
  }
);
