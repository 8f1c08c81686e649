import { Outlet } from "react-router";
import { resources } from "~/api/resources";
import { logOut } from "~/api/session";
import { ActionButton } from "~/components/data/ActionButton";
import { Link } from "~/components/ui/Link";
import { messages, site } from "~/site";
import "~/pages/manage/manage.css";

export default function ManageLayout() {
  return (
    <div className="manage">
      <nav>
        <Link href={site.home}>{site.name}</Link>
        {Object.entries(resources).map(([name, { title }]) => (
          <Link key={name} href={`/manage/${name}`}>
            {title}
          </Link>
        ))}
        <ActionButton action={logOut} next={site.login}>
          {messages.logOut}
        </ActionButton>
      </nav>
      <main>
        <Outlet />
      </main>
    </div>
  );
}
