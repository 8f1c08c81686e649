// Builds CSS from a design-tokens.json with style-dictionary, and prints it as a JSON string.
import StyleDictionary from "style-dictionary";

const dictionary = new StyleDictionary({
  source: [process.argv[2]],
  log: { warnings: "error", verbosity: "silent" },
  platforms: { css: { transformGroup: "css", files: [{ format: "css/variables" }] } },
});
const [file] = await dictionary.formatPlatform("css");
console.log(JSON.stringify(file.output));
