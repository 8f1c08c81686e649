const all = (selector) => [...document.querySelectorAll(selector)];
document.querySelector(".c-hamburger").onclick = () => document.body.classList.toggle("is-open");
for (const question of all(".p-faq dt")) {
  question.onclick = () => (question.nextElementSibling.style.display = question.nextElementSibling.style.display ? "" : "block");
}
all(".c-tabs li").forEach((tab, chosen) => {
  tab.onclick = () => [all(".c-tabs li"), all(".c-pane")].forEach((list) => list.forEach((e, i) => e.classList.toggle("is-active", i === chosen)));
});
