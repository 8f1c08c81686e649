// Keeps a press from every element but one, and from that one too once it says
// something else. A page may shift between aiming and pressing, or under the press itself.
(
  /**
   * @param {(e: Element) => string} imprint
   * @param {Element} element
   * @param {string[]} types the events of the press, of which the last carries it out
   * @param {string} judged the element's imprint, or "" if any will do
   */
  function fence(imprint, element, types, judged) {
    const targets = [element, ...(element instanceof HTMLInputElement ? element.labels ?? [] : [])];
    const listening = new AbortController();
    let [begun, done, strayed] = [false, false, false];

    /** @param {Event} event */
    function judge(event) {
      if (!event.isTrusted) return; // the page's own doing
      const path = event.composedPath();
      const depth = path.findIndex((node) => targets.includes(/** @type {Element} */ (node)));
      const nested = path.slice(0, depth).some((node) => node instanceof Element && Element.prototype.matches.call(node, "a, button, input, [role=button]"));
      if (depth < 0 || nested || (judged && imprint(element) !== judged)) {
        strayed = true;
        event.preventDefault();
        event.stopImmediatePropagation();
        return;
      }
      begun = true;
      done = event.type === types.at(-1);
      if (done) listening.abort();
    }
    for (const type of types) addEventListener(type, judge, { capture: true, signal: listening.signal });

    return {
      /** Ends the fence, and says whether the press missed the element. */
      remove() {
        listening.abort();
        // A menu's button acts when the mouse goes down, and a script when the key does.
        const early = types[0] === "keydown" || element.matches("select, [role=combobox], [role=option], [aria-haspopup], [aria-expanded]");
        return strayed && !done && !(begun && early);
      },
    };
  }
);
