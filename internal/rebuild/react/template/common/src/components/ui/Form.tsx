import { type ComponentProps, type SubmitEvent, useState } from "react";
import { messages } from "~/site";

const address: string | undefined = import.meta.env.VITE_FORM_URL;

type Status = "sending" | "sent" | "failed";

/** Sends its fields to VITE_FORM_URL, and says how that went. */
export function Form({ children, ...props }: ComponentProps<"form">) {
  const [status, setStatus] = useState<Status>();

  async function send(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = event.currentTarget;
    setStatus("sending");
    try {
      if (!address) throw new Error("VITE_FORM_URL is not set");
      if (form.querySelector("[type=password]")) {
        throw new Error("A form with a password needs an onSubmit of its own");
      }
      const response = await fetch(address, {
        method: "POST",
        body: new FormData(form),
        headers: { Accept: "application/json" },
      });
      if (!response.ok) throw new Error(response.statusText);
      form.reset();
      setStatus("sent");
    } catch (error) {
      console.error(error);
      setStatus("failed");
    }
  }

  return (
    <form method="post" onSubmit={send} {...props}>
      {children}
      {status && <p role="status">{messages[status]}</p>}
    </form>
  );
}
