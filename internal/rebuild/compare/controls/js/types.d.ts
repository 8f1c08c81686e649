// What the scripts of this folder share. The Go side of each is in page.go and behaviours.go.
declare namespace Controls {
  /** A place in CSS pixels. */
  interface Box { X: number; Y: number; W: number; H: number }

  /** A text, a picture or a field that is laid out. */
  interface Sight {
    /** It is empty for what is no text. */
    text: string;
    /** Its place in the window. */
    box: Box;
    /** False where it is off the screen, cut off or covered. */
    reached: boolean;
  }

  /** What a control is known by. */
  interface Mark {
    /** Its place on the page. */
    box: Box;
    label: string;
    tag: string;
    classes: string;
    selector: string;
  }

  interface Field {
    /** text, checkbox, radio, select, textarea or file. */
    family: string;
    name: string;
    label: string;
    form: string;
    box: Box;
    selector: string;
    /** Its constraints and its default. What cannot be known is absent. */
    rules: Record<string, string>;
  }

  /** A text or a fill. */
  interface Paint { text: boolean; box: Box; rgba: number[] }

  /** The page just before a press. */
  interface Rest { sights: Map<Node, Sight>; fields: Set<Element>; trigger: DOMRect; address: string; lightness: number }

  interface Kit {
    memory: { rests: Rest[] };
    elements(): Element[];
    boxOf(rect: DOMRect, onPage?: boolean): Box;
    labelOf(element: Element): string;
    selectorOf(element: Element): string;
    /** Any CSS colour as four numbers from 0 to 1. */
    rgbaOf(colour: string): number[];
    /** The mean lightness of the first texts, from 0 to 1. A dark theme has light ones. */
    lightnessOf(sights: Map<Node, Sight>): number;
    /** Ends transitions, and waits for the next frame. */
    frame(): Promise<void>;
    survey(): Map<Node, Sight>;
    fields(): Map<Element, Field>;
  }
}
