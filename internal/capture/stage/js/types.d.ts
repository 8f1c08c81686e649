// What run.js gives each step that prepares a page for its picture.

/** An element that is laid out, as it was when the page was surveyed. */
interface Part {
  element: HTMLElement;
  style: CSSStyleDeclaration;
  parent: Part | null;
  children: Part[];
  position: string;
  /** The text nodes directly in it. */
  texts: Text[];
  /** How much text lies directly in it, and in all of it. */
  own: number;
  letters: number;
  /** Whether it is an image, a drawing, a video or a frame. */
  pictorial: boolean;
  /** The outermost part that makes it invisible, though it keeps its place. */
  veil: Part | null;
}

/** The words and controls of an overlay, or of a frame. */
interface Wording {
  text: string;
  /** The text outside the controls. */
  prose: string;
  controls: string[];
  fields: number;
  /** How far a frame can scroll. */
  overflow?: number;
}

/** What the steps keep for as long as the document lasts. */
interface StepMemory {
  sheet: CSSStyleSheet;
  rules: Set<string>;
  frames: WeakMap<Element, Wording>;
  /** For what appeared during scrolling, the declarations that it appeared with. */
  appeared: Map<Element, string>;
  /** What was added to the page during scrolling, and where. */
  mounted: { element: Element; top: number; bottom: number }[];
  grown: WeakSet<Element>;
}

interface StepOptions {
  /** How far down a screenshot reaches. */
  limit: number;
  /** Whether a script watches the scrolling. */
  listens: boolean;
  /** Which way of turning the dark theme on to try. */
  attempt?: number;
}

interface StepKit {
  options: StepOptions;
  memory: StepMemory;
  /** What this run's steps have found lying over the page, for uncover.js to hide. */
  overlays: { element: HTMLElement; kind: "consent" | "dialog" | "cover"; words: Wording }[];
  /** All parts, in document order and through shadow roots. The first is the root element. */
  parts(): Part[];
  /** Makes the next call of parts survey the page again. */
  forget(): void;
  within(part: Part): Part[];
  ancestors(part: Part): Part[];
  isVeil(style: CSSStyleDeclaration): boolean;
  /** What the boxes around a part leave of it, in the window's coordinates, or null. */
  exposed(part: Part, box?: DOMRect): DOMRect | null;
  wording(part: Part): Wording;
  /** Overrides an element's style, or its pseudo-element's, through the attribute data-esb-NAME and our own sheet. */
  force(element: Element, name: string, declarations: string, how?: { value?: string; pseudo?: string }): void;
  /** Whether force was called by this run's steps. */
  altered(): boolean;
  endAnimations(): void;
}
