// A controlled form: it sends its state, which only real input events change.
import { createElement as h, useState } from "react";
import { createRoot } from "react-dom/client";

function Contact() {
  const [values, setValues] = useState({ name: "", mail: "", pref: "", body: "", agree: "", trap: "" });
  const [sent, setSent] = useState(false);
  const bind = (name) => ({ name, value: values[name], onChange: (event) => setValues({ ...values, [name]: event.target.value }) });
  async function onSubmit(event) {
    event.preventDefault();
    await fetch("/send", { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(values) });
    setSent(true);
  }
  if (sent) return h("p", null, "送信が完了しました。");
  return h("form", { onSubmit },
    h("p", null, "お名前", h("input", { ...bind("name"), placeholder: "山田　花子" })),
    h("p", null, "メールアドレス", h("input", { ...bind("mail"), type: "email" })),
    h("p", null, "都道府県", h("select", bind("pref"), h("option", { value: "" }, "--"), h("option", { value: "13" }, "東京都"))),
    h("p", null, "お問い合わせ内容", h("textarea", bind("body"))),
    h("input", { type: "checkbox", id: "agree", checked: values.agree !== "", onChange: (event) => setValues({ ...values, agree: event.target.checked ? "1" : "" }) }),
    h("label", { htmlFor: "agree" }, "同意する"),
    h("button", { disabled: values.agree === "" }, "送信"));
}

createRoot(document.getElementById("root")).render(h(Contact));
