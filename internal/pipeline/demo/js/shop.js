// Fills the lists of a page from the shop's JSON API.
(() => {
  /** @typedef {{id: number, name: string, plant_count: number}} Category */
  /** @typedef {{id: number, name: string, botanical_name: string, slug: string, price_cents: number, in_stock: boolean}} Plant */
  /** @typedef {{rating: number, title: string, body: string, created_at: string}} Review */

  const money = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });
  const day = new Intl.DateTimeFormat("en-US", { dateStyle: "long", timeZone: "UTC" });
  const chosenCategory = new URLSearchParams(location.search).get("category_id");

  /** @param {string} path @param {string} [query] */
  async function get(path, query) {
    const response = await fetch(`/api/${path}${query ? "?" + query : ""}`);
    if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
    return response.json();
  }

  /**
   * Copies a template and writes each text into the element with that data-field.
   * @param {string} id
   * @param {Record<string, string>} texts
   */
  function stamp(id, texts) {
    const template = /** @type {HTMLTemplateElement} */ (document.getElementById(id));
    const item = document.importNode(template.content, true);
    for (const [field, text] of Object.entries(texts)) item.querySelector(`[data-field=${field}]`)?.append(text);
    return item;
  }

  /** @param {Element | null} badge @param {Plant} plant */
  function showStock(badge, plant) {
    badge?.append(plant.in_stock ? "In stock" : "Back soon");
    badge?.classList.add(plant.in_stock ? "badge-success" : "badge-warning");
  }

  /** @param {Category} category */
  function chip(category) {
    const item = document.createElement("li");
    const link = item.appendChild(document.createElement("a"));
    link.href = `/plants?category_id=${category.id}`;
    link.textContent = `${category.name} (${category.plant_count})`;
    if (String(category.id) === chosenCategory) link.setAttribute("aria-current", "true");
    return item;
  }

  /** @param {Plant} plant */
  function plantCard(plant) {
    const card = stamp("plant-card", { name: plant.name, botanical_name: plant.botanical_name, price: money.format(plant.price_cents / 100) });
    card.querySelector("a")?.setAttribute("href", `/plants/${plant.id}`);
    card.querySelector("use")?.setAttribute("href", `/static/plants.svg#${plant.slug}`);
    showStock(card.querySelector(".badge"), plant);
    return card;
  }

  /** @param {Review} review */
  function reviewCard(review) {
    const rating = "★".repeat(review.rating).padEnd(5, "☆");
    const card = stamp("review-card", { rating, title: review.title, body: review.body, created_at: day.format(new Date(review.created_at)) });
    card.querySelector(".stars")?.setAttribute("aria-label", `${review.rating} out of 5`);
    card.querySelector("time")?.setAttribute("datetime", review.created_at);
    return card;
  }

  /** @param {string} text */
  const note = (text) => Object.assign(document.createElement("li"), { textContent: text });

  /**
   * Fills the list that has the attribute data-RESOURCE, whose value is the query.
   * @template T
   * @param {string} resource
   * @param {(item: T) => Node} draw
   * @param {string} [defaultQuery]
   */
  async function fill(resource, draw, defaultQuery) {
    const list = document.querySelector(`[data-${resource}]`);
    if (!list) return;
    try {
      /** @type {T[]} */
      const items = (await get(resource, list.getAttribute(`data-${resource}`) || defaultQuery))[resource];
      list.replaceChildren(...(items.length > 0 ? items.map(draw) : [note(`No ${resource} yet.`)]));
    } catch {
      list.replaceChildren(note(`The ${resource} could not be loaded.`));
    }
  }

  fill("categories", chip);
  fill("plants", plantCard, chosenCategory ? `category_id=${encodeURIComponent(chosenCategory)}` : "");
  fill("reviews", reviewCard);
  const stock = document.querySelector("[data-stock]");
  if (stock) get(`plants/${stock.getAttribute("data-stock")}`).then((plant) => showStock(stock, plant));
})();
