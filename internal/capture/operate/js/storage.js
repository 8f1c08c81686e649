// Stores a saved session's items.
(
  /** @param {{origin: string, localStorage: {name: string, value: string}[], sessionStorage: {name: string, value: string}[]}[]} origins */
  function storage(origins) {
    for (const saved of origins) {
      if (saved.origin !== location.origin) continue;
      for (const area of /** @type {const} */ (["localStorage", "sessionStorage"])) {
        // The app may have renewed a token since the last page.
        for (const { name, value } of saved[area]) if (window[area].getItem(name) === null) window[area].setItem(name, value);
      }
    }
  }
);
