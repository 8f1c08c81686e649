// Gives every text other letters of the same script, and keeps its length and its spaces.
(() => {
  let seed = 7;
  const pick = (letters) => letters[(seed = (seed * 48271) % 2147483647) % letters.length];
  const latin = "eeeeettttaaaooooiiinnnssrrhhlldcumfpgwyb";
  const other = (letter) =>
    /[a-z]/.test(letter) ? pick(latin) : /[A-Z]/.test(letter) ? pick(latin).toUpperCase() : /\d/.test(letter) ? pick("0123456789") : pick("あいうえおかきくけこ山川海空文章見本");
  const done = new WeakMap();
  function reword() {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const text = walker.currentNode;
      if (done.get(text) === text.data || text.parentElement.closest("script, style")) continue;
      done.set(text, (text.data = text.data.replace(/[A-Za-z\d\u3041-\u30fa\u4e00-\u9fff]/g, other)));
    }
  }
  addEventListener("load", () => {
    reword();
    new MutationObserver(reword).observe(document.body, { childList: true, subtree: true, characterData: true });
  });
})();
