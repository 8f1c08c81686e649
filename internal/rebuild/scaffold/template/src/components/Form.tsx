import type { ComponentProps } from "react";

export type FormProps = ComponentProps<"form"> & {
  /** Gets the fields once the browser has checked them. */
  onSend?: (fields: FormData) => void;
};

/** A form that stays on the page. It sends nothing until it has an onSend. */
export function Form({ onSend, ...props }: FormProps) {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        onSend?.(new FormData(event.currentTarget));
      }}
      {...props}
    />
  );
}
