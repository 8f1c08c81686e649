import type { ComponentProps } from "react";
import { isSamePage } from "~/lib/isSamePage";
import { usePath } from "~/lib/router";
import { translations } from "~/translations";

/** Leads to the present page in the language `hrefLang`, or to `href` if it has no translation. */
export function LanguageLink({ href, ...props }: ComponentProps<"a">) {
  const here = usePath();
  const paths = translations.find((row) =>
    Object.values(row).some((path) => isSamePage(path, here)),
  );
  return <a href={paths?.[props.hrefLang ?? ""] ?? href} {...props} />;
}
