// The types that the scripts in this folder pass to one another.

interface PageShield {
  /** for a node taken from the page that may be a form */
  on: <T>(node: T) => T;
  /** for a node handed to the DOM as an argument */
  off: <T>(node: T) => T;
}

interface PageRoles {
  form: (e: Element) => Element | null;
  /** "" for an element with none */
  role: (e: Element) => string;
  /** whether the accessibility tree leaves it out */
  hidden: (e: Element) => boolean;
  /** whether it takes up room on the screen */
  shown: (e: Element) => boolean;
  disabled: (e: Element) => boolean;
  /** through shadow roots and slots */
  children: (e: Element) => Node[];
  /** out of shadow roots */
  parent: (e: Element) => Element | null;
  closest: (e: Element, selector: string) => Element | null;
  style: (e: Element) => CSSStyleDeclaration;
}

interface PageNames {
  name: (e: Element) => string;
  /** the text of ::before or ::after */
  generated: (e: Element, pseudo: string) => string;
  /** a space, for an element that breaks the line */
  padding: (e: Element) => string;
  /** collapses white space */
  flat: (text: string | null | undefined) => string;
}

interface PageSelectors {
  of: (e: Element) => string;
  /** those that name it alone by what it is; none inside a shadow root */
  marks: (e: Element) => string[];
  /** keeps these texts out of every selector */
  avoid: (texts: string[]) => void;
}

interface PageHandles {
  of: (e: Element) => string;
  /** null once it has left the page */
  find: (handle: string) => Element | null;
}

interface PageKit {
  handles: PageHandles;
  shield: PageShield;
  roles: PageRoles;
  names: PageNames;
  selectors: PageSelectors;
}

/** The fields of operate.Control. */
interface PageControl {
  handle: string;
  owner: string;
  marks: string[];
  scopes: string[];
  row_kind: string;
  parts: string[];
  boxed: boolean;
  role: string;
  name: string;
  selector: string;
  tag: string;
  type: string;
  attributes: Record<string, string>;
  hints: string;
  region: string;
  menu: string;
  url: string;
  row: string;
  hidden: boolean;
  disabled: boolean;
  in_form: boolean;
  label?: string;
  value?: string;
  checked?: boolean;
  required?: boolean;
  problem?: string;
  notices?: string[];
  options?: {value: string, label: string, selected: boolean, disabled: boolean}[];
}

/** The fields of operate.Form. */
interface PageForm {
  handle: string;
  selector: string;
  action: string;
  method: string;
  loose: boolean;
  hidden: boolean;
  heading: string;
  hints: string;
  dialog: string;
  fields: PageControl[];
  buttons: PageControl[];
}

interface PageNode {
  depth: number;
  /** a role, "text", or a property such as "/url" */
  role: string;
  name?: string;
  states?: string[];
  text?: string;
}
