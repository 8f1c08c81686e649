import { Switch as Primitive } from "radix-ui";

/** A button that is on or off. Its styles test `aria-checked`. */
export const Switch = Primitive.Root;
