import { HTTPException } from "hono/http-exception";
import { createTransport } from "nodemailer";

type Message = Record<string, string | null | undefined>;

const { SMTP_URL, NOTIFY_TO, NOTIFY_FROM = NOTIFY_TO } = process.env;
const mailer = SMTP_URL && NOTIFY_TO ? createTransport(SMTP_URL) : undefined;

/** Refuses a message in which none of these fields is filled in. */
export function refuseBlank(message: Message, fields: string[]) {
  if (!fields.some((field) => message[field]?.trim())) {
    throw new HTTPException(422, { message: "The message is empty." });
  }
}

/**
 * Mails a stored message to the owner, if SMTP_URL and NOTIFY_TO are set.
 * The visitor does not wait for it, and a failure is only logged.
 */
export function notify(subject: string, fields: Message, from?: string | null) {
  const text = Object.entries(fields)
    .map(([name, value]) => `${name}: ${value ?? ""}`)
    .join("\n");
  const replyTo = from ?? undefined;
  mailer
    ?.sendMail({ from: NOTIFY_FROM, to: NOTIFY_TO, replyTo, subject, text })
    .catch((error) => console.error(`"${subject}" was not mailed:`, error));
}
