import { LoginForm } from "~/components/data/LoginForm";
import { Head } from "~/components/ui/Head";
import { messages, site } from "~/site";
import "~/pages/manage/manage.css";

export default function SignInPage() {
  return (
    <div className="manage">
      <Head title={messages.logIn}>
        <meta name="robots" content="noindex" />
      </Head>
      <main>
        <h1>{site.name}</h1>
        <LoginForm>
          <label>
            {messages.email}
            <input type="email" name="email" autoComplete="username" required />
          </label>
          <label>
            {messages.password}
            <input type="password" name="password" required />
          </label>
          <button>{messages.logIn}</button>
        </LoginForm>
      </main>
    </div>
  );
}
