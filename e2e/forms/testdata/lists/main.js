// One form with a list of each package. Its second step exists only after the first.
import { Button, FormControl, InputLabel, MenuItem, Select, TextField } from "@mui/material";
import { createElement as h, useState } from "react";
import { createRoot } from "react-dom/client";
import ReactSelect from "react-select";
import TomSelect from "tom-select";
import "tom-select/dist/css/tom-select.css";

const asOptions = (labels) => labels.map((label, i) => ({ label, value: `v${i}` }));

function MuiList({ name, label, options }) {
  return h(FormControl, { required: true, fullWidth: true },
    h(InputLabel, { id: `${name}-label` }, label),
    h(Select, { name, label, labelId: `${name}-label`, defaultValue: "" }, asOptions(options).map((o) => h(MenuItem, { key: o.value, value: o.value }, o.label))));
}

const tom = (select) => { if (select && !select.tomselect) new TomSelect(select); };

function Contact() {
  const [first, setFirst] = useState(null);
  const [sent, setSent] = useState(false);
  async function onSubmit(event) {
    event.preventDefault();
    const values = Object.fromEntries(new FormData(event.target));
    if (!first) return setFirst(values);
    await fetch("/send", { method: "POST", body: new URLSearchParams({ ...first, ...values }) });
    setSent(true);
  }
  if (sent) return h("p", null, "送信が完了しました。");
  if (first) {
    return h("form", { onSubmit, key: 2 },
      h(MuiList, { name: "kind", label: "お問い合わせ種別", options: ["採用", "お見積り", "その他"] }),
      h(TextField, { name: "body", label: "お問い合わせ内容", multiline: true, fullWidth: true }),
      h(Button, { type: "submit" }, "送信"));
  }
  return h("form", { onSubmit, key: 1 },
    h(TextField, { name: "name", label: "お名前", required: true }),
    h(MuiList, { name: "size", label: "従業員数", options: ["1〜10名", "11名以上"] }),
    h("div", null, h("p", null, "部署"), h(ReactSelect, { name: "department", required: true, options: asOptions(["営業", "総務", "企画"]) })),
    h("div", null, h("label", { htmlFor: "pref" }, "都道府県"),
      h("select", { id: "pref", name: "pref", ref: tom }, h("option", { value: "" }, "選択してください"), asOptions(["大阪府", "東京都"]).map((o) => h("option", { key: o.value, value: o.value }, o.label)))),
    h("div", null, h("label", null, "住所", h("input", { name: "address" }))),
    h(Button, { type: "submit" }, "次へ"));
}

createRoot(document.getElementById("root")).render(h(Contact));
