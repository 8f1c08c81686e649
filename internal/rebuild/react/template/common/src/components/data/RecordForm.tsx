import type { ComponentProps } from "react";
import type { z } from "zod";
import { fromForm } from "~/api/fields";
import { Failure } from "~/components/data/Failure";
import { useNavigate } from "~/lib/router";
import { useAction } from "~/lib/useAction";

type Props<Input> = ComponentProps<"form"> & {
  shape: z.ZodType<Input>;
  save: (input: Input) => Promise<unknown>;
  /** The page that follows. */
  next: string;
};

/** Checks its fields against a shape, and hands them to the API. */
export function RecordForm<Input>(props: Props<Input>) {
  const { shape, save, next, children, ...rest } = props;
  const navigate = useNavigate();
  const { run, pending, error } = useAction();

  async function send(fields: FormData) {
    await save(shape.parse(fromForm(shape, fields)));
    await navigate(next);
  }

  return (
    <form
      method="post"
      aria-busy={pending}
      onSubmit={(event) => {
        event.preventDefault();
        const fields = new FormData(event.currentTarget);
        if (!pending) run(() => send(fields));
      }}
      {...rest}
    >
      {children}
      {error && <Failure error={error} />}
    </form>
  );
}
