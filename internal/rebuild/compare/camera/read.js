// Reads the page as its scripts have left it.
(
  /** @param {string} question the name of the event that errors.js answers */
  function read(question) {
    /** @type {string[]} */
    let errors = [];
    addEventListener(`${question}-answer`, (event) => { errors = JSON.parse(/** @type {CustomEvent<string>} */ (event).detail); }, { once: true });
    dispatchEvent(new Event(question));
    return { url: location.href, html: document.documentElement.outerHTML.toWellFormed(), errors };
  }
);
