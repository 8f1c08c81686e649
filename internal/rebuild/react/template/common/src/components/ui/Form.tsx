import { type ComponentProps, type SubmitEvent, useState } from "react";
import { messages } from "~/site";

const service: string | undefined = import.meta.env.VITE_FORM_URL;

async function post(form: HTMLFormElement, path?: string) {
  const address = service ?? path;
  const body = new FormData(form);
  body.set("sent_from", location.pathname);
  const hasFile = [...body.values()].some((v) => v instanceof File && v.name);
  if (!address || form.querySelector("[type=password]")) {
    throw new Error("This form needs an onSubmit of its own");
  }
  if (hasFile && !service) throw new Error("The server stores no files");
  const headers = { Accept: "application/json" };
  const response = await fetch(address, { method: "POST", body, headers });
  if (response.status === 422) return "refused";
  if (!response.ok) throw new Error(await response.text());
  return "sent";
}

type Props = Omit<ComponentProps<"form">, "action"> & { action?: string };

/** Sends its fields to VITE_FORM_URL or else to `action`, and says how that went. */
export function Form({ children, ...props }: Props) {
  const [status, setStatus] = useState("");

  async function send(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    if (status === messages.sending) return;
    const form = event.currentTarget;
    setStatus(messages.sending);
    try {
      const outcome = await post(form, props.action);
      if (outcome === "sent") form.reset();
      setStatus(outcome === "sent" ? messages.sent : messages.refused);
    } catch (error) {
      console.error(error);
      setStatus(messages.failed);
    }
  }

  return (
    <form method="post" onSubmit={send} {...props}>
      {children}
      {status && <p role="status">{status}</p>}
    </form>
  );
}
