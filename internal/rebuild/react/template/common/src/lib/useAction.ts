import { useState } from "react";
import { z } from "zod";

/** Runs something that takes time and may fail, and says how it stands. */
export function useAction() {
  const [pending, setPending] = useState(false);
  const [error, setError] = useState<Error>();

  async function run(action: () => Promise<unknown>) {
    setPending(true);
    setError(undefined);
    try {
      await action();
    } catch (cause) {
      const reasons = cause instanceof z.ZodError && z.prettifyError(cause);
      setError(reasons ? new Error(reasons) : (cause as Error));
    } finally {
      setPending(false);
    }
  }

  return { run, pending, error };
}
