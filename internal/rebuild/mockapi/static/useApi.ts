import { useEffect, useState } from "react";

export type ApiState<Answer> = {
  loading: boolean;
  data?: Answer;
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
  const [state, setState] = useState<ApiState<Answer>>({ loading: true });
  const [round, setRound] = useState(0);
  const argsKey = JSON.stringify(args);

  useEffect(() => {
    let wanted = true;
    const settle = (outcome: Omit<ApiState<Answer>, "loading">) => {
      if (wanted) setState({ loading: false, ...outcome });
    };
    setState({ loading: true });
    call(...args).then(
      (data) => settle({ data }),
      (error: Error) => settle({ error }),
    );
    return () => {
      wanted = false;
    };
  }, [call, argsKey, round]);

  return { ...state, reload: () => setRound(round + 1) };
}
