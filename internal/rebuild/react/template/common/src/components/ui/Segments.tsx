import { RadioGroup } from "radix-ui";

/** A row of buttons of which one is chosen. Their styles test `aria-checked`. */
export const Segments = RadioGroup.Root;

export const SegmentsItem = RadioGroup.Item;
