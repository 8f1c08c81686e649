// Finds the controls that may open something, and works them as a visitor would.
(/** @returns {Tree.Triggers} */ function triggers() {
  const declared = "[aria-expanded], [aria-haspopup]:not([aria-haspopup=false]), [aria-controls], [role=tab], [popovertarget], [commandfor], summary, " +
    ":is([data-toggle], [data-bs-toggle]):not([data-toggle=tooltip], [data-bs-toggle=tooltip]), [data-modal], [data-micromodal-trigger]";
  const named = /hamburger|burger|toggle|trigger|dropdown|accordion|drawer|collaps|modal|menu[-_]*(btn|button|icon|open)|(btn|sp|open)[-_]*(menu|nav)|openbtn|(^|[-_ ])tabs?([-_ ]|$)|faq/i;
  const closers = "[data-dismiss], [data-bs-dismiss], [aria-label*=close i], [aria-label*=閉じる], [class*=close i], [class*=cancel i]";
  // Pressing a row's chosen button shows nothing new, but may draw it all again.
  const chosen = "button:is(.on, .active, .is-active, .current, .selected, [aria-pressed=true]):is(button + *, :has(+ button)):not([aria-expanded], [aria-haspopup])";
  const hasPointer = navigator.maxTouchPoints === 0;
  const unwanted = /theme|dark.?mode|color.?mode|copy|delete|remove|dismiss|(^|[-_ ])(close|prev|next|sort)|carousel|swiper|slick|splide|page.?top|paginat|page-link|scroll/i;

  /** @param {Element} element */
  const marks = (element) => ["class", "id", "aria-label"].map((name) => element.getAttribute(name) ?? "").join(" ") + Object.keys(/** @type {HTMLElement} */ (element).dataset ?? {});

  /** @param {Element} element */
  function precedesPanel({ nextElementSibling: next }) {
    return Boolean(next?.matches("ul, div, dd, nav") && (next.clientHeight === 0 || !next.checkVisibility({ opacityProperty: true, visibilityProperty: true })));
  }

  /**
   * On a phone, a box with only a small drawing at the top of the header may be the menu's button, though nothing says so.
   * @param {Element} element
   */
  function isBareMenuIcon(element) {
    const small = 64, headerHeight = 120;
    if (hasPointer || element.childNodes.length !== 1 || !element.firstElementChild?.matches("svg") || !element.closest("header, nav")) return false;
    const box = element.getBoundingClientRect();
    return box.width <= small && box.height <= small && box.bottom <= headerHeight;
  }

  /**
   * A checkbox with no name may open a menu by a rule. In a table it selects a row, which lasts.
   * @param {HTMLLabelElement} label
   */
  function isSwitchLabel({ control }) {
    return control instanceof HTMLInputElement && control.type === "checkbox" && !control.name && !control.closest("td, th");
  }

  /**
   * @param {HTMLElement} element
   * @param {boolean} inPanel where most controls are choices, and not ways to more
   */
  function mayOpen(element, inPanel) {
    if ((inPanel && !precedesPanel(element)) || element.closest("[class*=pagination i]")) return false;
    if (element instanceof HTMLAnchorElement && element.hasAttribute("href")) {
      const href = element.getAttribute("href") ?? "";
      if (!/^(#|javascript:|$)/.test(href)) return false;
      return (named.test(marks(element)) && !/item/i.test(marks(element))) || document.getElementById(href.slice(1))?.checkVisibility() === false || precedesPanel(element);
    }
    if (element instanceof HTMLLabelElement) return isSwitchLabel(element);
    if (element instanceof HTMLButtonElement) return !element.form || element.type === "button";
    if (element.matches("input, select, textarea, option") || element.closest("a[href], button, label")) return false;
    const pointed = (/** @type {Element | null} */ e) => e !== null && getComputedStyle(e).cursor === "pointer";
    return isBareMenuIcon(element) || element.matches("[role=button], [onclick]") || (pointed(element) && !pointed(element.parentElement)) ||
      (/burger|menu[-_]*(btn|button|trigger|toggle|icon)|(nav|sp)[-_]*(btn|button|toggle|trigger)|(btn|toggle)[-_]*(menu|nav)|openbtn/i.test(marks(element)) && element.offsetWidth < 120);
  }

  /** @type {Tree.Triggers["find"]} */
  function find(root, shown) {
    const inPanel = !root.matches("html, body");
    /** @type {ReturnType<Tree.Triggers["find"]>} */
    const found = [];
    /** @param {Element | ShadowRoot} parent */
    function walk(parent) {
      for (let element = parent.firstElementChild; element; element = element.nextElementSibling) {
        if (!(element instanceof HTMLElement) || getComputedStyle(element).display === "none") continue;
        if (shown(element) && !element.matches(":disabled, .disabled, [aria-disabled=true], [aria-selected=true], input, select") && !element.matches(chosen)) {
          const sure = element.matches(declared) && !element.matches("ul, nav, [role=menu]:not([aria-haspopup], [aria-expanded])");
          if (!unwanted.test(marks(element)) ? sure || mayOpen(element, inPanel) : element.matches("[aria-haspopup], [aria-expanded], [data-bs-toggle]") && sure) {
            // A search box often loads its code on demand, and failing to can end the whole app.
            found.push({ element, sure, turn: /search|検索/i.test(marks(element) + element.innerText.slice(0, 40)) ? 2 : Number(!sure), hover: false });
          }
          if (hasPointer && element.matches("li > *, nav *") && precedesPanel(element)) found.push({ element, sure: false, turn: 1.5, hover: true });
        }
        walk(element.shadowRoot ?? element);
      }
    }
    walk(root);
    return found;
  }

  /** @type {Tree.Triggers["path"]} */
  function path(element) {
    const steps = [];
    for (let e = /** @type {Element | null} */ (element); e?.parentElement; e = e.parentElement) {
      let place = 1;
      for (let before = e.previousElementSibling; before; before = before.previousElementSibling) place += Number(before.localName === e.localName);
      steps.unshift(`${e.localName}:nth-of-type(${place})`);
    }
    return steps.join(">");
  }

  /**
   * Touches an element, and reports whether a click follows, as it does unless the page cancels the touch.
   * @param {Element} element
   * @param {EventInit & { clientX: number, clientY: number }} event
   */
  function tap(element, event) {
    const touches = [new Touch({ identifier: 1, target: element, clientX: event.clientX, clientY: event.clientY })];
    const began = element.dispatchEvent(new TouchEvent("touchstart", { ...event, touches, targetTouches: touches, changedTouches: touches }));
    return element.dispatchEvent(new TouchEvent("touchend", { ...event, changedTouches: touches })) && began;
  }

  /** @type {Tree.Triggers["press"]} */
  function press(control) {
    const element = (isBareMenuIcon(control) && control.firstElementChild) || control; // the handler may be on the drawing
    const box = element.getBoundingClientRect();
    const event = { bubbles: true, cancelable: true, composed: true, view: window, detail: 1, clientX: box.x + box.width / 2, clientY: box.y + box.height / 2 };
    const pointer = { ...event, pointerType: "mouse", isPrimary: true, pointerId: 1, width: 1, height: 1, pressure: 0.5 };
    element.dispatchEvent(new PointerEvent("pointerdown", { ...pointer, buttons: 1 }));
    if (!hasPointer && !tap(element, event)) {
      element.dispatchEvent(new PointerEvent("pointerup", pointer));
      return;
    }
    element.dispatchEvent(new MouseEvent("mousedown", { ...event, buttons: 1 }));
    element.dispatchEvent(new PointerEvent("pointerup", pointer));
    element.dispatchEvent(new MouseEvent("mouseup", event));
    element.dispatchEvent(new PointerEvent("click", pointer));
  }

  /** @type {Tree.Triggers["point"]} */
  function point(element, arriving) {
    const event = { composed: true, view: window, relatedTarget: document.documentElement, pointerType: "mouse" };
    const [bubbling, own] = arriving ? ["over", "enter"] : ["out", "leave"];
    for (const device of ["pointer", "mouse"]) {
      element.dispatchEvent(new PointerEvent(device + bubbling, { ...event, bubbles: true }));
      for (const target of [element.parentElement, element]) target?.dispatchEvent(new PointerEvent(device + own, event));
    }
  }

  /** @type {Tree.Triggers["dismiss"]} */
  function dismiss(trigger, panels) {
    function escape() {
      const target = panels.find((panel) => panel.contains(document.activeElement)) ? document.activeElement : (panels[0] ?? document.body);
      for (const type of ["keydown", "keyup"]) target?.dispatchEvent(new KeyboardEvent(type, { key: "Escape", code: "Escape", keyCode: 27, bubbles: true, cancelable: true }));
      panels.forEach((panel) => panel instanceof HTMLDialogElement && panel.close());
    }
    const again = () => press(trigger), closer = panels.map((panel) => panel.querySelector(closers)).find(Boolean);
    const modal = panels.some((panel) => panel.matches("dialog, [role=dialog], [aria-modal], :has([role=dialog])"));
    return [...(modal ? [] : [again]), ...(closer ? [() => press(closer)] : []), escape, () => press(document.body)];
  }
  /** @type {Tree.Triggers["differsByWidth"]} */
  const differsByWidth = (element) => /burger|drawer|side-?(bar|nav)|push-?menu|(nav|menu)\w*[-_ ]*(toggle|btn|button|trigger)|(toggle|open)[-_ ]*(nav|menu)/i.test(marks(element)) && !/dropdown|sub/i.test(marks(element));
  return { find, differsByWidth, path, press, point, dismiss };
});
