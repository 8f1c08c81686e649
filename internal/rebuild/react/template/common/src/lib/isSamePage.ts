const plain = (path: string) =>
  new URL(path, "http://site").href.replace(/\/$/, "");

/** Compares two paths, whatever their encoding and their last slash. */
export const isSamePage = (a: string, b: string) => plain(a) === plain(b);

export const isUnder = (path: string, folder: string) =>
  plain(path).startsWith(`${plain(folder)}/`);
