// Stores a saved session's localStorage items.
(
  /** @param {{origin: string, localStorage: {name: string, value: string}[]}[]} origins */
  function storage(origins) {
    for (const saved of origins) {
      if (saved.origin !== location.origin) continue;
      // The app may have renewed a token since the last page.
      for (const { name, value } of saved.localStorage) if (localStorage.getItem(name) === null) localStorage.setItem(name, value);
    }
  }
);
