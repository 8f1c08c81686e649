import { useParams as useSteps, usePathname, useRouter } from "next/navigation";
import { useCallback } from "react";

export const usePath = usePathname;

export function useParams(): Record<string, string | undefined> {
  const steps = Object.entries(useSteps<Record<string, string>>());
  return Object.fromEntries(
    steps.map(([name, step]) => [name, decodeURIComponent(step)]),
  );
}

export function useNavigate() {
  const router = useRouter();
  return useCallback(
    (path: string, { replace = false } = {}) =>
      replace ? router.replace(path) : router.push(path),
    [router],
  );
}
