// Gives a file input one file, as if the user had picked it.
(
  /**
   * @param {HTMLInputElement} input
   * @param {string} name
   * @param {string} type its media type
   * @param {string} base64 its content
   * @returns {boolean} false for an input that has left the page
   */
  function upload(input, name, type, base64) {
    if (!input.isConnected) return false;
    const transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name, { type }));
    input.files = transfer.files;
    for (const event of ["input", "change"]) input.dispatchEvent(new Event(event, { bubbles: true, composed: true }));
    return true;
  }
);
