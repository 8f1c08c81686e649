// Lists the ways in which the page offers a dark theme and tries the one that the options name.
(
  /** @param {StepKit} kit */
  function theme(kit) {
    const { attempt } = kit.options;
    /** @param {string[]} patterns each matches in one line of a control's description */
    const anyOf = (...patterns) => new RegExp(patterns.join("|").replaceAll("_", "[ _-]?"), "imu");
    const saysDark = anyOf("(dark|night)_(mode|theme)", "(?<!bs-)(theme|mode|scheme)(-value)?[ =:-]*(to )?dark", "^(dark|dunkel|ダーク)$", "🌙|🌓|☾",
      "(ダーク|ナイト)(モード|テーマ)", "(深色|暗色|夜间|夜間)(模式|主题|主題)", "다크_(모드|테마)", "dunkelmodus|dunkles design",
      "(mode|thème) sombre", "(modo|tema) (oscuro|escuro|scuro)", "т[её]мная тема");
    const saysToggle = anyOf("(toggle|switch|change)_(the )?(theme|dark|colou?r_(mode|scheme)|appearance)", "(theme|scheme|appearance)_(toggle|switch)",
      "mode_(toggle|switch)", "^theme$", "テーマ(を|の)?切", "(icon|tabler|fa|bi|lucide|feather|ti|ri)-moon");
    /** @param {Element} element */
    function describe(element) {
      const names = [element, ...element.querySelectorAll("svg, i, use")].flatMap((inner) => [...inner.attributes].filter(({ name }) => !/^(d|style|href)$/.test(name)));
      // A utility class such as dark:hidden styles an element, and says nothing of its job.
      const attributes = names.map(({ name, value }) => (name.startsWith("data-") ? `${name}=${value}` : name === "class" ? `class=${value.replace(/\S*dark:\S*/g, "")}` : value));
      const label = element instanceof HTMLInputElement ? element.labels?.[0] : element;
      return [(label?.textContent ?? "").trim().slice(0, 60), new URL(element.getAttribute("href") ?? "", "http://page/").search, ...attributes].join("\n");
    }
    /** @param {Element} element */
    const leadsElsewhere = (element) => element.matches("[aria-haspopup], [aria-expanded], a[href]:not([href=''], [href^='#'], [href^='javascript:'])");

    const roots = [document, ...kit.parts().flatMap(({ element }) => element.shadowRoot ?? [])];
    const pressable = "button, [role=button], [role=switch], [role^=menuitem], input[type=checkbox], input[type=radio], [onclick], a:is(:not([href]), [href=''], [href^='#'], [href^='javascript:'], [href*='?'])";
    const described = roots.flatMap((root) => [...root.querySelectorAll(pressable)]).slice(0, 1500)
      .filter((element) => URL.canParse(element.getAttribute("href") ?? "", "http://page/") && !element.matches("[href^='#']:not([href='#'], [href='#!'])"))
      .map((element) => ({ element, text: describe(element) }));
    const controls = [...described.filter(({ text }) => saysDark.test(text)), ...described.filter(({ text }) => saysToggle.test(text))].map(({ element }) => element);
    const choice = [...document.querySelectorAll("option")].find((option) => /^dark$/i.test(option.value) && /theme|scheme|mode|appearance/i.test(option.parentElement?.outerHTML.slice(0, 300) ?? ""));
    const remembered = [...document.scripts].some(({ text }) => text.length < 5000 && /localStorage|cookie/.test(text) && /["'`]dark/.test(text));
    // A framework's sheet has dark rules whether or not the site offers them.
    const offered = controls.length > 0 || choice !== undefined;

    /** @type {{by: string, run: () => void}[]} */
    const ways = [...new Set(controls)].filter((element) => !leadsElsewhere(element)).slice(0, 2).map((element) => ({ by: "control", run: () => /** @type {HTMLElement} */ (element).click() }));
    if (choice) {
      ways.push({ by: "control", run() {
        choice.selected = true;
        for (const type of ["input", "change"]) choice.closest("select")?.dispatchEvent(new Event(type, { bubbles: true }));
      } });
    }
    if (offered || remembered) ways.push({ by: "root", run: markRoot });
    for (const element of controls.filter((control) => !leadsElsewhere(control))) element.setAttribute("data-esb-theme", "");
    if (attempt !== undefined) ways[attempt]?.run();
    return { ways: ways.map(({ by }) => by), offered, heeds: heedsPreference(), origin };

    // Whether the markup, or a rule that styles something here, goes by the preferred scheme. Other origins' sheets are searched as they arrive.
    function heedsPreference() {
      const marked = "meta[name=color-scheme i], :is(style, link[rel~=stylesheet i])[media*=color-scheme i]";
      const bothSchemes = [document.documentElement, document.body].some((root) => root && /light.*dark|dark.*light/.test(getComputedStyle(root).colorScheme));
      return bothSchemes || roots.some((root) => root.querySelector(marked) || [...root.styleSheets, ...root.adoptedStyleSheets].some((sheet) => heedsIn(root, sheet, false, "")));
    }

    /**
     * A library's sheet has such rules for what the page lacks, as `[data-theme=auto]`.
     * @param {Document | ShadowRoot} root
     * @param {CSSStyleSheet | CSSGroupingRule | CSSStyleRule} holder
     * @param {boolean} byScheme whether a media query around it asks for the scheme
     * @param {string} selector that of the rule which it is nested in, or ""
     * @returns {boolean}
     */
    function heedsIn(root, holder, byScheme, selector) {
      if (byScheme && selector) return /:host|::/.test(selector) || root.querySelector(selector) !== null;
      try {
        return [...holder.cssRules].some((rule) => {
          const asks = byScheme || ((rule instanceof CSSMediaRule || rule instanceof CSSImportRule) && rule.media.mediaText.includes("color-scheme"));
          if (rule instanceof CSSImportRule) return rule.styleSheet !== null && heedsIn(root, rule.styleSheet, asks, selector);
          if (rule instanceof CSSStyleRule) return (asks || rule.cssRules.length > 0) && heedsIn(root, rule, asks, selector || rule.selectorText);
          return rule instanceof CSSGroupingRule && heedsIn(root, rule, asks, selector);
        });
      } catch (error) {
        return !(error instanceof DOMException && error.name === "SecurityError"); // or else a selector that only a sheet may have
      }
    }

    // The classes and attributes that name a dark theme, the most used first.
    function darkSelectors() {
      /** @type {Map<string, number>} */
      const uses = new Map();
      /** @param {CSSRuleList} rules */
      function read(rules) {
        for (const rule of rules) {
          const selector = rule instanceof CSSStyleRule && /dark|night/i.test(rule.selectorText) ? rule.selectorText : "";
          for (const [name] of selector.matchAll(/\.((is|has|theme|mode|skin|scheme|app|body)[-_]+)?(dark|night)([-_]?(mode|theme|layout|scheme))?(?![\w\\-])|\[[^\]]*(dark|night)[^\]]*\]/gi)) {
            uses.set(name, (uses.get(name) ?? 0) + 1);
          }
          if (rule instanceof CSSGroupingRule || rule instanceof CSSStyleRule) read(rule.cssRules);
        }
      }
      for (const sheet of [...document.styleSheets, ...document.adoptedStyleSheets]) {
        try { read(sheet.cssRules); } catch { /* another origin's sheet may not be read */ }
      }
      const usual = [".dark", "[data-theme=dark]", "[data-bs-theme=dark]", ".dark-mode", ".theme-dark"];
      return [...[...uses].sort((a, b) => b[1] - a[1]).slice(0, 5).map(([name]) => name), ...usual];
    }

    // Puts each selector's class or attribute on the root, and leaves the first that darkens the page.
    function markRoot() {
      const probes = kit.parts().filter((part) => part.letters > kit.parts()[0].letters / 2);
      function look() {
        kit.endAnimations();
        return probes.map(({ style }) => style.backgroundColor + style.filter).join();
      }
      const light = look();
      for (const selector of darkSelectors()) {
        const [, className, name, value] = /^(?:\.([\w-]+)|\[([\w-]+)(?:[~*^|]?=["']?([\w-]+)["']?)?\])$/.exec(selector) ?? [];
        for (const element of className || name ? [document.documentElement, document.body] : []) {
          const attribute = name ?? "class", before = element.getAttribute(attribute);
          element.setAttribute(attribute, className ? `${(before ?? "").replace(/\S*light\S*/, "")} ${className}`.trim() : value ?? "");
          if (look() !== light) return;
          if (before === null) element.removeAttribute(attribute);
          else element.setAttribute(attribute, before);
        }
      }
    }
  }
);
