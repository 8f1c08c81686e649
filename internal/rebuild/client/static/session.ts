import { request } from "~/api/request";

export type Credentials = { email: string; password: string };

const path = "/api/auth/session";

export function getSession() {
  return request<{ email: string }>({ method: "GET", path });
}

export function logIn(body: Credentials) {
  return request({ method: "POST", path, body });
}

export function logOut() {
  return request({ method: "DELETE", path });
}

export function signUp(body: Credentials) {
  return request({ method: "POST", path: "/api/auth/users", body });
}
