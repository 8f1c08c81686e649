// Finds a page's forms, and the fields that work as one without a form element.
(
  /**
   * @param {PageKit} kit
   * @param {Element[]} all the page's elements
   * @param {(e: Element) => PageControl} describe
   * @returns {PageForm[]}
   */
  function forms({ shield, roles, names, selectors, handles }, all, describe) {
    const [maxForms, maxFields] = [200, 500];
    const button = "button:not([role=combobox]), input:is([type=submit], [type=button], [type=image], [type=reset]), [role=button], a[onclick], a[href='#'], a[href^='javascript:']";
    const field = "input, select, textarea, [contenteditable=''], [contenteditable=true], [role=combobox]";
    const dialog = "dialog, [role=dialog], [role=alertdialog], [aria-modal=true], .modal";
    const heading = "h1, h2, h3, h4, legend, [role=heading], .modal-title";
    const commits = /add|create|save|submit|send|post|search|go\b|ok\b|next|continue|log ?in|sign ?(in|up)|register|update|^upload$|アップロード|^\+$|追加|作成|保存|登録|送信|投稿|検索|次へ|確認|更新|ログイン/i;

    const parts = all.filter((e) => e.matches(`${field}, ${button}`));
    const owned = Map.groupBy(parts, roles.form);
    const headings = all.filter((e) => e.matches(heading) && !roles.hidden(e));

    /** The last heading before the form's first control says what it is for. @param {Element | undefined} first */
    function titleOf(first) {
      const title = first && headings.findLast((h) => h.compareDocumentPosition(shield.off(first)) & Node.DOCUMENT_POSITION_FOLLOWING);
      return title instanceof HTMLElement ? names.flat(title.innerText) : "";
    }

    /** What the markup says of a form's purpose. Of its classes, only one that names a search does. @param {Element} box */
    function hintsOf(box) {
      const attributes = box.getAttributeNames().filter((name) => /^(id|role|onsubmit|data-|hx-)/.test(name));
      const searching = box.matches("form") ? box.getAttribute("class")?.match(/(^|\s)search[\w-]*/) ?? [] : [];
      return [...attributes.map((name) => `${name}=${box.getAttribute(name)?.slice(0, 200)}`), ...searching.slice(0, 1)].join(" ");
    }

    /** @param {Element} box @param {Element[]} members @returns {PageForm} */
    function record(box, members) {
      const loose = !(box instanceof HTMLFormElement);
      const described = members.slice(0, maxFields).map((e) => ({ isButton: e.matches(button), control: describe(e) }));
      for (const { control } of described) control.in_form = true;
      const around = roles.closest(box, dialog);
      return {
        handle: handles.of(shield.off(box)), selector: selectors.of(box), loose,
        action: loose ? "" : URL.parse(box.getAttribute("action") || location.href, document.baseURI)?.href ?? "",
        method: loose ? "" : (box.getAttribute("method") || "GET").toUpperCase(),
        hidden: members.every(roles.hidden),
        heading: titleOf(members.find((e) => !roles.hidden(e))),
        hints: hintsOf(box),
        dialog: around instanceof HTMLElement ? names.flat(around.innerText).slice(0, 1000) : "",
        fields: described.filter((d) => !d.isButton).map((d) => d.control),
        buttons: described.filter((d) => d.isButton).map((d) => d.control),
      };
    }

    const found = all.filter((e) => e instanceof HTMLFormElement).slice(0, maxForms).map((form) => {
      const members = owned.get(form) ?? [];
      // A dialog often keeps its buttons in a footer outside the form.
      const around = members.some((e) => e.matches("button, [type=submit]") && commits.test(names.name(e))) ? null : roles.closest(form, dialog);
      return record(form, [...members, ...(owned.get(null) ?? []).filter((e) => around?.contains(shield.off(e)) && e.matches(button))]);
    });

    // A loose field belongs to the nearest box with a button that commits. Without one, Enter submits it alone.
    const free = (owned.get(null) ?? []).filter((e) => !roles.hidden(e));
    /** @type {Set<Element>} */
    const boxes = new Set();
    for (const e of free.filter((part) => part.matches(button) && commits.test(names.name(part)))) {
      for (let at = roles.parent(e); at && !boxes.has(at); at = roles.parent(at)) boxes.add(at);
    }
    /** @param {Element} e */
    function boxOf(e) {
      for (let at = roles.parent(e), up = 0; at && up < 7; at = roles.parent(at), up++) {
        if (boxes.has(at)) return at;
        if (at.matches(`header, nav, aside, main, tr, ${dialog}`)) break;
      }
      return e;
    }
    for (const [box, fields] of Map.groupBy(free.filter((e) => !e.matches(button)).slice(0, maxFields), boxOf)) {
      const uploads = boxes.has(box) && fields.some((e) => e.matches("[type=file]"));
      const onlyChoices = fields.every((e) => e.matches("select, [type=checkbox], [type=radio], [type=range], [type=file]"));
      if (found.length >= maxForms || (onlyChoices && !uploads)) continue;
      found.push(record(box, [...fields, ...free.filter((e) => e.matches(button) && box.contains(shield.off(e)))]));
    }
    return found;
  }
);
