import { Outlet } from "react-router";
import { LoggedIn } from "~/components/data/LoggedIn";

export default function PrivateLayout() {
  return (
    <LoggedIn>
      <Outlet />
    </LoggedIn>
  );
}
