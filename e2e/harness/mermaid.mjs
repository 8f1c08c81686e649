// Reads a JSON array of diagrams on stdin and prints mermaid's verdict on each.
import { json } from 'node:stream/consumers';
import mermaid from 'mermaid';

const verdicts = [];
for (const text of await json(process.stdin)) {
  try {
    await mermaid.parse(text);
    verdicts.push({ valid: true });
  } catch (error) {
    verdicts.push({ valid: false, error: error.message });
  }
}
process.stdout.write(JSON.stringify(verdicts));
