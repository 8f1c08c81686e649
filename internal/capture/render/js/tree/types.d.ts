// What the page tree's scripts hand to each other. Those that reach Go mirror package snapshot.
declare namespace Tree {
  /** One complex selector, with what cannot be matched at rest taken out of its query. */
  interface Selector {
    text: string;
    query: string;
    /** An id, class or tag that the subject must have, or "". */
    key: string;
    /** Classes that the subject must have, and that its ancestors must have between them. */
    classes: string[];
    needs: string[];
    /** True where the key and the subject's classes are all that it asks for. */
    isPlain: boolean;
    specificity: number;
    pseudo: string;
    state: string;
    /** Selects the ancestor or earlier sibling that is in the state, where that is not the subject. */
    anchor: string;
    /** Set where the subject is a shadow tree's host, is slotted into it, or is one of its parts. */
    reach: "" | "host" | "slotted" | "part";
  }
  /** A longhand. Its value is that of the shorthand, where one is named, and "" where the CSSOM has lost it. */
  interface Declaration {
    name: string;
    value: string;
    important: boolean;
    shorthand?: string;
  }
  interface Rule extends Selector {
    id: number;
    style: CSSStyleDeclaration;
    base: string;
    layer: number[];
    media: string[];
    container: string;
  }
  interface Match {
    rule: Rule;
    state: string;
  }
  type Declarations = Record<string, string>;
  /** The custom properties that one element sets. */
  interface Scope {
    id: number;
    parent: Scope | null;
    own: Map<string, string>;
    known: Map<string, string | null>;
  }
  /** An element's scopes from the narrowest window to the widest. */
  interface Scopes {
    id: number;
    steps: { from: number; scope: Scope }[];
  }
  interface Block {
    min_width?: number;
    below_width?: number;
    pseudo?: string;
    state?: string;
    container?: string;
    origin?: string;
    declarations: Declarations;
  }
  interface Styled {
    style: number;
    scopes: Scopes;
  }
  interface Node {
    parent: number;
    tag: string;
    attrs?: Record<string, string>;
    text?: string;
    style?: number;
    inline?: string[];
    box?: number[];
    hidden?: boolean;
    source?: string;
    natural?: number[];
    drawing?: string;
    labels?: Label[];
    opened_by?: number;
    shadow?: boolean;
  }
  interface Label {
    text: string;
    box: number[];
    size: number;
    weight: string;
    color: string;
  }
  interface Font {
    descriptors: Declarations;
    sources: string[];
  }
  interface Change {
    node: number;
    style?: number;
    box?: number[];
    hidden?: boolean;
    removed?: boolean;
  }
  interface State {
    trigger: number;
    path: string;
    within: number;
    hover: boolean;
    delayed: boolean;
    group?: number;
    changes: Change[];
    edits: Edit[];
  }
  /** A press that opened something in the page's flow, as an accordion's does. */
  interface Unfolded { element: Element; panels: Element[]; state: State }
  interface Edit {
    node: number;
    attribute: string;
    value: string;
    removed: boolean;
  }
  interface Scrolled {
    after: number;
    edits: Edit[];
  }
  interface Sorting {
    table: number;
    heads: number[];
  }
  interface Paging {
    table: number;
    pager: number;
    size: number;
    rows: string[];
    is_cut: boolean;
  }
  /** Follows what scripts do to the document. */
  interface Watch {
    /** Names the present moment, for edits and undo. */
    mark(): number;
    /** Acts, and waits until the page has answered. It returns how many milliseconds the answer took to begin, by the page's clock. */
    work(act: () => void, wait: { name?: string; frames?: number; patience?: number }): Promise<number>;
    edits(since: number): Edit[];
    undo(since: number, closed: boolean): void;
  }
  interface Waiting {
    work: Watch["work"];
    idle(): Promise<void>;
    /** The digests of the answers that were waited out. */
    learnt: number[];
  }
  interface WrittenDeclaration {
    name: string;
    value: string;
    important?: boolean;
    parts?: string[];
  }
  interface WrittenRule {
    selector: string;
    within: string[];
    declarations: WrittenDeclaration[];
  }
  interface WrittenSheet {
    url: string;
    /** Names a sheet that other pages may have too. It is "" for a style element. */
    key: string;
    /** The rules as JSON, or "" for a known sheet. */
    text: string;
  }
  /** What an element passes down to its children while the page is walked. */
  interface Context {
    scopes: Scopes;
    clip: number[];
    /** The clip that holds for absolutely positioned descendants. */
    positionedClip: number[];
    hidden: boolean;
  }
  interface Sight {
    style: number;
    box: number[] | undefined;
    hidden: boolean;
    inner: Context;
  }

  interface Selectors {
    split(text: string, at: RegExp): string[];
    parse(text: string): Selector;
  }
  interface Media {
    /** The width that media queries see now. */
    width: number;
    breakpoints(query: string): number[];
    holds(query: string, width: number): boolean;
  }
  interface Sheets {
    match(element: Element): Match[];
    registered: Map<string, CSSPropertyRule>;
    fonts(): Font[];
    unread: Set<string>;
  }
  interface Values {
    declared(style: CSSStyleDeclaration): Declaration[];
    resolve(declaration: Declaration, scope: Scope, base: string): string;
    hex(color: string): string;
  }
  interface Defaults {
    key(element: Element): string;
    read(element: Element, authored: Declarations): Declarations;
    settled(element: Element, computed: CSSStyleDeclaration, authored: Declarations): Declarations;
  }
  interface Cascade {
    root: Scopes;
    styles: Block[][];
    of(element: Element, computed: CSSStyleDeclaration, parent: Scopes): Styled;
  }
  interface Drawings {
    draw(svg: SVGSVGElement): { drawing: string; labels: Label[] };
  }
  interface Page {
    nodes: Node[];
    index: Map<Element, number>;
    /** What each element passed down when it was last looked at. */
    contexts: Map<Element | null, Context>;
    parentOf(element: Element): Element | null;
    childrenOf(element: Element): globalThis.Node[];
    /** The style attribute, as the browser understood it. */
    styleOf(element: Element): string;
    look(element: Element, outer: Context): Sight;
    add(element: Element, parent: number, outer: Context): void;
  }
  /** A control that may open something: by a press or, with hover, when the pointer comes to it. */
  interface Candidate {
    element: HTMLElement;
    sure: boolean;
    turn: number;
    hover: boolean;
  }
  interface Triggers {
    find(root: Element, shown: (element: Element) => boolean): Candidate[];
    /** Whether a control may do one thing on a desktop and another on a phone, as a sidebar's button does. */
    differsByWidth(element: Element): boolean;
    path(element: Element): string;
    press(element: Element): void;
    point(element: Element, arriving: boolean): void;
    dismiss(trigger: HTMLElement, panels: Element[]): (() => void)[];
  }
  interface Reader {
    page: Page;
    cascade: Cascade;
    sheets: Sheets;
  }
  interface Plan {
    /** The paths of the triggers that another view presses. */
    done: string[];
    /** The digests of what controls did on the site's other pages. */
    answers: number[];
    max_presses: number;
    max_ms: number;
    /** Whether a script listens to scrolling. */
    scrolls: boolean;
    /** Whether to press the heads of tables. */
    sorts: boolean;
  }
  type Open = (plan: Plan) => Promise<{ states: State[]; scrolled: Scrolled[]; sorting: Sorting[]; paging: Paging[]; unopened: string[]; answers: number[]; page?: string }>;
  /** The function of each file, by the file's name. */
  interface Parts {
    selectors(): Selectors;
    media(): Media;
    sheets(selectors: Selectors, foreign: Record<string, string>): Sheets;
    values(selectors: Selectors, registered: Sheets["registered"]): Values;
    defaults(values: Values): Defaults;
    cascade(sheets: Sheets, media: Media, values: Values, defaults: Defaults): Cascade;
    drawings(values: Values): Drawings;
    page(cascade: Cascade, drawings: Drawings): Page;
    triggers(): Triggers;
    rules(selectors: Selectors, foreign: Record<string, string>, known: string[]): WrittenSheet[];
    waiting(records: MutationRecord[], restless: Set<globalThis.Node>, touched: Set<Element>, knownAnswers: number[]): Waiting;
    scrolling(page: Page, watch: Watch): Promise<Scrolled[]>;
    sorting(page: Page, triggers: Triggers, work: Watch["work"], deadline: number): Promise<Sorting[]>;
    paging(page: Page, triggers: Triggers, work: Watch["work"], deadline: number): Promise<Paging[]>;
    exclusive(unfolded: Unfolded[], triggers: Triggers, watch: Watch, deadline: number): Promise<void>;
    states(reader: Reader, triggers: Triggers, parts: Parts, plan: Plan): ReturnType<Open>;
  }
}
