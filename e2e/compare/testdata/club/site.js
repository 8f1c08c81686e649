const $ = (selector) => document.querySelector(selector);
$("#burger").addEventListener("click", () => $("nav").classList.toggle("open"));
$("#more").addEventListener("click", () => {
  $(".menu").hidden = !$(".menu").hidden;
  fetch("/opened", { method: "POST" }).catch(() => {});
});
