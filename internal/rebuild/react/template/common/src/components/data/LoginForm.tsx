import type { ComponentProps } from "react";
import { ApiError } from "~/api/request";
import { type Credentials, logIn } from "~/api/session";
import { useNavigate } from "~/lib/router";
import { useAction } from "~/lib/useAction";
import { messages, site } from "~/site";

type Props = ComponentProps<"form"> & {
  send?: (credentials: Credentials) => Promise<unknown>;
};

/** Sends its fields `email` and `password`, and leads back to the page that asked for them. */
export function LoginForm({ send = logIn, children, ...props }: Props) {
  const navigate = useNavigate();
  const { run, pending, error } = useAction();

  async function submit(fields: FormData) {
    const email = String(fields.get("email"));
    await send({ email, password: String(fields.get("password")) });
    const next = sessionStorage.getItem("afterLogin") ?? site.afterLogin;
    sessionStorage.removeItem("afterLogin");
    await navigate(next);
  }

  const isRefused = error instanceof ApiError && error.status === 401;
  return (
    <form
      method="post"
      aria-busy={pending}
      onSubmit={(event) => {
        event.preventDefault();
        const fields = new FormData(event.currentTarget);
        run(() => submit(fields));
      }}
      {...props}
    >
      {children}
      {error && (
        <p role="alert">{isRefused ? messages.wrongLogin : error.message}</p>
      )}
    </form>
  );
}
