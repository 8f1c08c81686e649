// Keeps the errors that the page's scripts leave uncaught. An event asks for them,
// since read.js runs in another world.
(
  /** @param {string} question the name of the event that asks */
  function errors(question) {
    const most = 20;
    /** @type {Set<string>} */
    const messages = new Set();
    /** @param {unknown} error */
    const note = (error) => messages.size < most && messages.add(String(error).slice(0, 300).toWellFormed());
    addEventListener("error", (event) => event instanceof ErrorEvent && note(event.error ?? event.message));
    addEventListener("unhandledrejection", (event) => note(event.reason));
    addEventListener(question, () => dispatchEvent(new CustomEvent(`${question}-answer`, { detail: JSON.stringify([...messages]) })));
  }
);
