import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import sharp from "sharp";
import { pictureWidths } from "./pictureWidths.ts";

/** A picture's address in a src, a srcset, or a url() that is no class name. */
const shown =
  /(?<=(?:src(?:set)?|image|poster|as="image" href)[=:] ?["`]|(?<!\[|\[image:)url\((?:&quot;|["'])?|\d[wx], )\/[^"'`\s)&]+\.(?:jpe?g|png)(?=["'`\s)&])/gi;

/**
 * Gives each JPEG and PNG that a page shows a WebP copy, and points the built
 * files at it if it is smaller. The originals stay at their addresses.
 */
export async function shrinkPictures(root: string) {
  const copies = new Map<string, Promise<string>>();

  async function copy(address: string) {
    const file = join(root, decodeURIComponent(address));
    const original = await readFile(file);
    const small = await sharp(original)
      .rotate()
      .resize({ width: pictureWidths[address], withoutEnlargement: true })
      .webp({ quality: 75, effort: 2 })
      .toBuffer();
    if (small.length >= original.length) return address;
    await writeFile(`${file}.webp`, small);
    return `${address}.webp`;
  }

  const files = await readdir(root, { recursive: true });
  for (const file of files.filter((name) => /\.(html?|css|js)$/.test(name))) {
    const text = await readFile(join(root, file), "utf8").catch(() => "");
    const addresses = new Map<string, string>();
    for (const address of text.match(shown) ?? []) {
      // A picture that is missing or damaged stays as it is.
      const made = copies.get(address) ?? copy(address).catch(() => address);
      copies.set(address, made);
      addresses.set(address, await made);
    }
    if (addresses.size > 0) {
      const changed = text.replace(shown, (old) => addresses.get(old) ?? old);
      await writeFile(join(root, file), changed);
    }
  }
}
