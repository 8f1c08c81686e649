// Finds consent banners and takes them out of the page. Nothing is clicked, so
// nothing is accepted.
(function hideConsent() {
  const topic = /cookie|クッキー|consent|gdpr|tracking technolog|your privacy|外部送信|個人情報|パーソナルデータ|プライバシー/i;
  const answer = /accept|agree|allow|got it|understand|\bok(ay)?\b|reject|decline|dismiss|close|continue|同意|承諾|承認|許可|了解|了承|拒否|閉じる|受け入れ|akzeptieren|zustimmen|aceptar|[×✕]/i;
  const vendor = /cookie.?(banner|bar|consent|notice|law|bot)|consent|gdpr|onetrust|usercentrics|didomi|truste|sp_message|cmpbox|qc-cmp/i;
  const controls = "button, a, [role=button], input[type=button], input[type=submit], [onclick]";

  /** @type {HTMLElement[]} */
  const floating = [];
  /** @param {Element | ShadowRoot} parent */
  function walk(parent) {
    // Not parent.children, which a booking form's field of that name would shadow.
    for (let element = parent.firstElementChild; element; element = element.nextElementSibling) {
      if (!(element instanceof HTMLElement)) continue;
      const style = getComputedStyle(element);
      if (style.display === "none") continue;
      if ((style.position === "fixed" || style.position === "sticky" || (element instanceof HTMLDialogElement && element.open)) && style.visibility !== "hidden") {
        floating.push(element);
      }
      walk(element);
      if (element.shadowRoot) walk(element.shadowRoot);
    }
  }
  if (document.body) walk(document.body);

  /** @param {Element} element */
  const label = (element) => ((element.textContent ?? "").trim() || element.getAttribute("value") || element.getAttribute("aria-label") || "").replace(/\s+/g, " ");
  /** @param {HTMLElement} element */
  function isBanner(element) {
    const text = element.innerText;
    // A fixed app shell, menu or form may mention privacy too.
    if (text.length > 5000 || element.querySelector("main, nav, textarea, input[type=password], input[type=email]") || element.matches("nav, header, main")) return false;
    if (element.querySelectorAll("a").length > 12) return false;
    if (vendor.test(`${element.id} ${element.className}`)) return text.trim() !== "" || element.querySelector("iframe") !== null;
    return topic.test(text) && [...element.querySelectorAll(controls)].some((control) => label(control).length < 40 && answer.test(label(control)));
  }

  const found = [];
  for (const element of floating) {
    if (!element.isConnected || !isBanner(element)) continue;
    const classes = [...element.classList].slice(0, 3).map((name) => `.${CSS.escape(name)}`).join("");
    found.push({
      selector: element.id ? `#${CSS.escape(element.id)}` : element.localName + classes,
      text: element.innerText.replace(/\s+/g, " ").trim().slice(0, 600),
      buttons: [...element.querySelectorAll(controls)].map(label).filter(Boolean).slice(0, 8),
    });
    element.remove(); // closing a dialog could count as an answer
  }
  if (found.length === 0) return found;

  for (const element of floating) {
    const box = element.getBoundingClientRect();
    const covers = box.width >= innerWidth * 0.9 && box.height >= innerHeight * 0.9;
    const above = Number(getComputedStyle(element).zIndex) > 0;
    if (covers && above && element.innerText.trim() === "" && !element.querySelector("img, video, canvas, svg, iframe")) element.remove();
  }
  for (const element of [document.documentElement, document.body]) {
    // A banner locks the page while it is up.
    if (getComputedStyle(element).overflowY === "hidden" && element.scrollHeight > innerHeight) element.style.setProperty("overflow", "visible", "important");
  }
  for (const element of document.querySelectorAll("body > [inert], body > [aria-hidden=true]:has(h1, main)")) {
    element.removeAttribute("inert");
    element.removeAttribute("aria-hidden");
  }
  return found;
});
