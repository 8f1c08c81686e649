import { useEffect, useEffectEvent, useState } from "react";

export type ApiState<Answer> = {
  loading: boolean;
  data?: Answer;
  /** The latest answer, which stays while the next one loads. */
  previous?: Answer;
  error?: Error;
};

/**
 * Calls a function of the client, and again when its arguments change:
 *
 *     const { data, error, loading, reload } = useApi(getThing, id);
 *
 * The function must be the same one on each render.
 */
export function useApi<Args extends unknown[], Answer>(
  call: (...args: Args) => Promise<Answer>,
  ...args: Args
): ApiState<Answer> & { reload: () => void } {
  const [round, setRound] = useState(0);
  const [settled, setSettled] = useState<{
    request: string;
    data?: Answer;
    error?: Error;
  }>();
  const request = `${round} ${JSON.stringify(args)}`;
  const send = useEffectEvent(() => call(...args));

  useEffect(() => {
    let wanted = true;
    send().then(
      (data) => wanted && setSettled({ request, data }),
      (error: Error) => wanted && setSettled({ request, error }),
    );
    return () => {
      wanted = false;
    };
  }, [request]);

  const current = settled?.request === request ? settled : undefined;
  return {
    loading: !current,
    data: current?.data,
    previous: settled?.data,
    error: current?.error,
    reload: () => setRound(round + 1),
  };
}
