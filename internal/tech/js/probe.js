/**
 * Reads the given paths from the window.
 * @param {string[]} paths
 * @returns {Record<string, string>}
 */
(paths) => {
  /** @type {Record<string, string>} */
  const found = {};
  for (const path of paths) {
    /** @type {any} */
    let value = window;
    for (const key of path.split(".")) value = value?.[key];
    if (typeof value === "string") found[path] = value;
  }
  return found;
};
