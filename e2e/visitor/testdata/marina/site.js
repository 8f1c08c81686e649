const all = (selector) => [...document.querySelectorAll(selector)];
const on = (selector, act) => all(selector).forEach((element) => element.addEventListener("click", () => act(element)));
const root = document.documentElement;

root.dataset.bsTheme = localStorage.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
on(".theme-switch", () => (localStorage.theme = root.dataset.bsTheme = root.dataset.bsTheme === "dark" ? "light" : "dark"));

// One button folds the sidebar on a desktop, and opens it as a drawer on a phone.
on(".menu-button", () => document.body.classList.toggle(innerWidth < 768 ? "sidebar-open" : "sidebar-folded"));
on(".backdrop", () => document.body.classList.remove("sidebar-open"));
addEventListener("keydown", (event) => event.key === "Escape" && document.body.classList.remove("sidebar-open"));
addEventListener("scroll", () => all(".topbar")[0].classList.toggle("solid", scrollY > 40));

on(".segment", (chosen) => {
  for (const segment of all(".segment")) segment.setAttribute("aria-pressed", segment.classList.toggle("active", segment === chosen));
});
on(".switch", (button) => (button.ariaChecked = button.ariaChecked !== "true"));
on(".offer", () => all("dialog")[0].showModal());

let shown = 0;
function slide(step) {
  shown = Math.max(0, Math.min(2, shown + step));
  all(".slides")[0].style.transform = `translateX(${-100 * shown}%)`;
}
on(".slider-prev", () => slide(-1));
on(".slider-next", () => slide(1));
if (all(".slides").length > 0) slide(0);

all(".quote-step").forEach((step, to) => step.addEventListener("click", () => (all(".slides")[1].style.transform = `translateX(${-100 * to}%)`)));
all(".quote-step")[0]?.click();

// Some content stays once it has faded in, and some leaves with the scroll.
const watcher = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) target.classList.toggle("seen", isIntersecting || target.matches(".fades.seen"));
});
all(".fades, .fades-again").forEach((element) => watcher.observe(element));
