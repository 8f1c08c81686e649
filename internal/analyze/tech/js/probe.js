// Looks for the properties that libraries leave on the window and on elements.
// Of a value only a version is kept, so nothing that the page knows of a user is stored.
(
  /** @param {string[]} paths such as "jQuery.fn.jquery", "webpackChunk*" or "element.__vue_app__.version" */
  function probe(paths) {
    const maxElements = 5000;

    /**
     * The properties that scripts added to elements, by name.
     * @type {Record<string, unknown>}
     */
    const added = {};
    const elements = document.querySelectorAll("*");
    for (let i = -1; i < Math.min(elements.length, maxElements); i++) {
      const node = /** @type {Record<string, any>} */ (i < 0 ? document : elements[i]);
      if (node instanceof HTMLFormElement || node instanceof HTMLSelectElement) continue; // their keys are their fields
      for (const key of Object.keys(node)) added[key] = added[key] ?? node[key];
    }
    const windowKeys = Object.keys(window);

    /** @param {string} path */
    function read(path) {
      const keys = path.split(".");
      const onElement = keys[0] === "element";
      if (onElement) keys.shift();
      if (keys[0].endsWith("*")) {
        const prefix = keys[0].slice(0, -1);
        keys[0] = (onElement ? Object.keys(added) : windowKeys).find((key) => key.startsWith(prefix)) ?? keys[0];
      }
      // An element's id, or a frame's name, also reads as a global, but is no property of the window's own.
      if (!onElement && !Object.prototype.hasOwnProperty.call(window, keys[0])) return undefined;
      /** @type {any} */
      let value = onElement ? added : window;
      for (const key of keys) value = value?.[key];
      return value instanceof Set ? value.values().next().value : value;
    }

    /** @type {Record<string, string>} */
    const found = {};
    for (const path of paths) {
      try {
        const value = read(path);
        if (value === undefined || value === null) continue;
        const version = /^v?(\d{1,4}(?:\.\d+)*(?:-(?:alpha|beta|rc|canary|next)(?:\.?\d+)?\b)?)(?:$|[ +-])/;
        found[path] = (typeof value === "string" && version.exec(value)?.[1]) || "";
      } catch {
        // A getter of the page's threw; that path stays unseen.
      }
    }
    return found;
  }
);
