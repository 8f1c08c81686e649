import { Tabs as Primitive } from "radix-ui";
import type { ComponentProps } from "react";

/** Takes one element, which holds both the list and the panels. */
export function Tabs(props: ComponentProps<typeof Primitive.Root>) {
  return <Primitive.Root asChild {...props} />;
}

export const TabsList = Primitive.List;

export function TabsTrigger(props: ComponentProps<typeof Primitive.Trigger>) {
  // A tab may be a link to "#", which would scroll to the top.
  return (
    <Primitive.Trigger onClick={(event) => event.preventDefault()} {...props} />
  );
}

/** Every panel stays in the page's HTML. Its styles hide one that is not chosen. */
export function TabsContent(props: ComponentProps<typeof Primitive.Content>) {
  return <Primitive.Content forceMount {...props} />;
}
