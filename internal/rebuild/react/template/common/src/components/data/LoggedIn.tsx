import { type ReactNode, useEffect } from "react";
import { ApiError } from "~/api/request";
import { getSession } from "~/api/session";
import { useApi } from "~/api/useApi";
import { useNavigate, usePath } from "~/lib/router";
import { site } from "~/site";

/**
 * Sends a visitor who has no session to the login. It only spares them empty
 * pages: the server guards the data.
 */
export function LoggedIn({ children }: { children: ReactNode }) {
  const navigate = useNavigate();
  const path = usePath();
  const { loading, error } = useApi(getSession);
  const isVisitor = error instanceof ApiError && error.status === 401;

  useEffect(() => {
    if (!isVisitor || path === site.login) return;
    sessionStorage.setItem("afterLogin", path);
    navigate(site.login, { replace: true });
  }, [isVisitor, navigate, path]);

  return loading || isVisitor ? null : children;
}
