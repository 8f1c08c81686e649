// Works out which declarations win on an element, for each width, state and pseudo-element.
// Computed styles would not do: they turn 100vh and margin: auto into pixels.
(
  /**
   * @param {Tree.Sheets} sheets
   * @param {Tree.Media} media
   * @param {Tree.Values} values
   * @param {Tree.Defaults} defaults
   * @returns {Tree.Cascade}
   */
  function cascade(sheets, media, values, defaults) {
    /** @typedef {{scope: Tree.Scope, declarations: Tree.Declarations}} Outcome */
    const here = media.width;
    const unrecorded = /^(animation-(?!name|fill-mode)|-webkit-(tap|text-size|user-drag)|will-change|content-visibility|contain-intrinsic|view-transition|print-|text-size)/;
    /** What a shorthand resets in passing. */
    const incidental = /^(background|border-image|mask|font-(?!size$|weight|style|family)|text-decoration-(?!line)|transition|animation|list-style-[pi]|outline|grid)/;
    let count = 0;

    /**
     * Sorts rules from the weakest to the strongest. A rule outside all layers beats those in one.
     * @param {Tree.Rule} a
     * @param {Tree.Rule} b
     */
    function byStrength(a, b) {
      if ((a.reach === "part") !== (b.reach === "part")) return a.reach === "part" ? 1 : -1;
      if (Boolean(a.reach) !== Boolean(b.reach)) return a.reach ? -1 : 1;
      for (let i = 0; i < Math.max(a.layer.length, b.layer.length); i++) {
        if (a.layer[i] !== b.layer[i]) return (a.layer[i] ?? 1e9) - (b.layer[i] ?? 1e9);
      }
      return a.specificity - b.specificity || a.id - b.id;
    }

    /**
     * Stands in for a value that the CSSOM has lost: that of a shorthand with var(), part of which the rule overrides.
     * @param {Element} element
     * @param {string} pseudo
     * @param {string} name
     */
    const computedValue = (element, pseudo, name) =>
      String((pseudo ? getComputedStyle(element, `::${pseudo}`).getPropertyValue(name) : element.computedStyleMap().get(name)) || "initial");

    /** @type {Map<string, Outcome>} */
    const outcomes = new Map();
    /**
     * @param {Element} element
     * @param {Tree.Rule[]} rules sorted
     * @param {Tree.Scope} parent
     */
    function outcome(element, rules, parent) {
      const key = `${parent.id}:${rules.map((rule) => rule.id)}`;
      let found = outcomes.get(key);
      if (found) return found;
      /** @type {Map<string, {declaration: Tree.Declaration, base: string}>} */
      const winners = new Map();
      const own = new Map();
      for (const { style, base } of rules) {
        for (const declaration of values.declared(style)) {
          if (declaration.important || !winners.get(declaration.name)?.declaration.important) winners.set(declaration.name, { declaration, base });
        }
      }
      for (const [name, { declaration }] of winners) {
        if (name.startsWith("--")) own.set(name, declaration.value);
      }
      const unchanged = [...own].every(([name, value]) => parent.own.get(name) === value && !value.includes("var(")) && own.size === parent.own.size;
      const inherited = own.size === 0 && ![...parent.own.keys()].some((name) => sheets.registered.has(name));
      const scope = unchanged || inherited ? parent : { id: ++count, parent, own, known: new Map() };
      outcomes.set(key, (found = { scope, declarations: {} }));
      for (const [name, { declaration, base }] of winners) {
        if (name.startsWith("--") || unrecorded.test(name)) continue;
        const value = declaration.value || computedValue(element, rules[0].pseudo, name);
        found.declarations[name] = values.resolve(declaration.value ? declaration : { name, value, important: false }, scope, base);
      }
      return found;
    }

    /**
     * Joins equal values of neighbouring widths, and groups the properties by the widths that they hold for.
     * @param {number[]} widths
     * @param {Tree.Declarations[]} steps
     * @param {string} pseudo
     */
    function ranges(widths, steps, pseudo) {
      /** @type {Map<string, Tree.Block>} */
      const blocks = new Map();
      steps.forEach((step, from) => {
        for (const [name, value] of Object.entries(step)) {
          if (steps[from - 1]?.[name] === value || (value === "initial" && incidental.test(name) && name !== "background-color")) continue;
          let to = from + 1;
          while (steps[to]?.[name] === value) to++;
          const block = blocks.get(`${from}-${to}`) ?? { min_width: widths[from] || undefined, below_width: widths[to], pseudo: pseudo || undefined, declarations: {} };
          blocks.set(`${from}-${to}`, block);
          block.declarations[name] = value;
        }
      });
      return [...blocks.values()];
    }

    /** @type {Map<string, Tree.Scopes>} */
    const timelines = new Map();
    /** @param {Tree.Scopes["steps"]} all */
    function timeline(all) {
      const steps = all.filter((step, i) => step.scope !== all[i - 1]?.scope);
      const key = steps.map((step) => `${step.from}:${step.scope.id}`).join();
      if (!timelines.has(key)) timelines.set(key, { id: ++count, steps });
      return /** @type {Tree.Scopes} */ (timelines.get(key));
    }

    /**
     * @param {Element} element
     * @param {Tree.Match[]} matches
     * @param {Tree.Scopes} parent
     */
    function work(element, matches, parent) {
      matches.sort((a, b) => byStrength(a.rule, b.rule));
      const edges = matches.flatMap(({ rule }) => rule.media.flatMap(media.breakpoints));
      const widths = [...new Set([...parent.steps.map((step) => step.from), ...edges])].sort((a, b) => a - b);
      /** @type {Map<string, Outcome>} */
      const worked = new Map();
      /**
       * @param {number} width
       * @param {string} pseudo
       * @param {string} condition a state or a container query that is taken to hold
       * @returns {Outcome}
       */
      function at(width, pseudo, condition = "") {
        const key = `${width} ${pseudo} ${condition}`, known = worked.get(key);
        if (known) return known;
        const applies = (/** @type {Tree.Match} */ { rule, state }) => rule.pseudo === pseudo && (!state || condition.startsWith(state)) &&
          (!rule.container || rule.container === condition) && rule.media.every((query) => media.holds(query, width || 1));
        const scope = pseudo ? at(width, "", condition).scope : (parent.steps.findLast((step) => step.from <= width) ?? parent.steps[0]).scope;
        const found = outcome(element, matches.filter(applies).map(({ rule }) => rule), scope);
        worked.set(key, found);
        return found;
      }
      const now = widths.findLast((width) => width <= here) ?? 0;
      /** @type {Tree.Block[]} */
      const blocks = [];
      for (const pseudo of new Set(["", ...matches.map(({ rule }) => rule.pseudo)])) {
        const generated = pseudo === "before" || pseudo === "after";
        if (generated && !matches.some(({ rule }) => rule.pseudo === pseudo && rule.style.content)) continue;
        if ((pseudo === "placeholder" && !element.hasAttribute("placeholder")) || (pseudo === "marker" && element.localName !== "li")) continue;
        blocks.push(...ranges(widths, widths.map((width) => at(width, pseudo).declarations), pseudo));
        const resting = at(now, pseudo).declarations;
        for (const condition of new Set(matches.map(({ rule, state }) => state || rule.container).filter(Boolean))) {
          const changed = Object.entries(at(now, pseudo, condition).declarations).filter(([name, value]) => value !== (resting[name] ?? "initial"));
          const kind = condition.includes("(") ? "container" : "state";
          if (changed.length > 0) blocks.push({ pseudo: pseudo || undefined, [kind]: condition, declarations: Object.fromEntries(changed) });
        }
      }
      const authored = at(now, "").declarations, given = defaults.read(element, authored);
      if (Object.keys(given).length > 0) blocks.unshift({ origin: "browser", declarations: given });
      return { blocks, authored, style: intern(blocks), scopes: timeline(widths.map((from) => ({ from, scope: at(from, "").scope }))) };
    }

    /** @type {Tree.Block[][]} */
    const styles = [];
    /** @type {Map<string, number>} */
    const numbers = new Map();
    /** @param {Tree.Block[]} blocks */
    function intern(blocks) {
      const key = JSON.stringify(blocks);
      if (!numbers.has(key)) numbers.set(key, styles.push(blocks) - 1);
      return numbers.get(key) ?? 0;
    }
    intern([]);

    /** @type {Map<string, Tree.Rule>} */
    const inlineRules = new Map();
    /** @param {string} text */
    function inlineRule(text) {
      if (!inlineRules.has(text)) {
        const { style } = document.createElement("div");
        style.cssText = text;
        inlineRules.set(text, {
          id: -1 - inlineRules.size, style, base: document.baseURI, specificity: 1e9, layer: [], media: [], container: "",
          text: "", query: "", key: "", classes: [], needs: [], isPlain: false, pseudo: "", state: "", anchor: "", reach: "",
        });
      }
      return /** @type {Tree.Rule} */ (inlineRules.get(text));
    }

    /** @type {Map<string, ReturnType<typeof work>>} */
    const known = new Map();
    return {
      styles,
      root: timeline([{ from: 0, scope: { id: 0, parent: null, own: new Map(), known: new Map() } }]),
      of(element, computed, parent) {
        const matches = sheets.match(element), inline = element.getAttribute("style");
        if (inline) matches.push({ rule: inlineRule(inline), state: "" });
        const key = `${parent.id}|${element.localName}${element.hasAttribute("placeholder")}|${defaults.key(element)}|${matches.map(({ rule, state }) => rule.id + state)}`;
        let found = known.get(key);
        if (!found) known.set(key, (found = work(element, matches, parent)));
        const ended = defaults.settled(element, computed, found.authored);
        if (Object.keys(ended).length === 0) return found;
        return { scopes: found.scopes, style: intern([...found.blocks, { origin: "animation", declarations: ended }]) };
      },
    };
  }
);
