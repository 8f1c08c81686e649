// Makes the page again as a generator would: other elements and wrappers, an SVG for the icon font, neutral pictures.
addEventListener("DOMContentLoaded", () => {
  const replace = (selector, html) => document.querySelectorAll(selector).forEach((old) => (old.outerHTML = html(old)));
  replace("i.arrow", () => '<svg class="arrow" viewBox="0 0 14 14"><path d="M3 2l9 5-9 5z" fill="none" stroke="#fff" stroke-width="2"/></svg>');
  replace("img", () => '<div class="picture" style="width:120px;height:60px;background:#b1c0c6"></div>');
  replace("h1", (old) => `<div class="title"><span>${old.innerHTML}</span></div>`);
  replace("article", (old) => `<div style="display:grid"><div class="card">${old.innerHTML}</div></div>`);
  replace("section", (old) => `<div><div class="part">${old.innerHTML}</div></div>`);
  replace("header", (old) => `<div class="top">${old.innerHTML}</div>`);
  replace("footer", (old) => `<div class="foot">${old.innerHTML}</div>`);
});
