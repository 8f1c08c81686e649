// A HAR does not hold the browser's storage. This hands the recorded session to a script that looks for one there.
(
  /**
   * @param {string} origin
   * @param {string} token
   * @param {string} answer The JSON that the login answered with, or "".
   */
  function token(origin, token, answer) {
    // The page for logging in would send a user who has a token on to another.
    if (location.origin !== origin || /log.?in|sign.?in/i.test(location.pathname + location.hash)) return;
    const { parse, stringify } = JSON;
    const given = parse(answer || "{}");
    const session = { token, accessToken: token, isAuthenticated: true, isLoggedIn: true, ...given, ...given.data };

    /** @param {string} key */
    function guess(key) {
      const words = key.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase().replace(/[^a-z]+$/, "");
      // Supabase keeps the whole answer under a name that ends in "token".
      if (/^sb-.*-auth-token$/.test(key)) return stringify({ ...given, expires_at: Math.round(Date.now() / 1000) + 86400 });
      if (/(token|jwt)$/.test(words)) return token;
      if (/(^|[^a-z])user([^a-z]?(info|data))?$/.test(words)) return stringify({ ...session, ...session.user });
      // Pinia saves a store as it is, and Zustand under "state".
      const isStore = /(^|[^a-z])(auth|session|account|login|user)([^a-z]?(storage|store|state|data|info))?$/.test(words);
      return isStore ? stringify({ ...session, state: session, version: 0 }) : null;
    }

    const getItem = Storage.prototype.getItem;
    Storage.prototype.getItem = function (/** @type {string} */ key) {
      return getItem.call(this, key) ?? guess(String(key));
    };
  }
);
