// A HAR does not hold the browser's storage. This hands the recorded token to a script that looks for one there.
(
  /**
   * @param {string} origin
   * @param {string} token
   */
  function token(origin, token) {
    // The page for logging in would send a user who has a token on to another.
    if (location.origin !== origin || /log.?in|sign.?in/i.test(location.pathname + location.hash)) return;
    const getItem = Storage.prototype.getItem;
    Storage.prototype.getItem = function (/** @type {string} */ key) {
      return getItem.call(this, key) ?? (/(token|jwt)$/i.test(key) ? token : null);
    };
  }
);
