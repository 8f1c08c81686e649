// Lays its rows out in pixels, in the three ways that slider libraries do.
const phone = innerWidth < 768;
const set = (element, styles) => Object.assign(element.style, styles);
const row = (selector) => {
  const track = document.querySelector(selector);
  return { track, slides: [...track.children], room: track.getBoundingClientRect().width };
};

{
  const { track, slides, room } = row(".hero-slider");
  set(track, { width: `${room * slides.length}px` });
  slides.forEach((slide, i) => set(slide, { width: `${room}px`, position: "relative", left: `${-i * room}px`, zIndex: 999 - i, opacity: Number(i === 0) }));
}
{
  set(document.querySelector(".floated").parentElement, { padding: "0 10%" });
  const { track, slides, room } = row(".floated"), shown = phone ? 1 : 3, width = Math.ceil(room / shown);
  const copy = (slide) => Object.assign(slide.cloneNode(true), { className: "cloned" });
  track.prepend(...slides.slice(-shown).map(copy));
  track.append(...slides.map(copy));
  for (const slide of track.children) set(slide, { width: `${width}px` });
  set(track, { width: `${width * track.children.length}px`, transform: `translate3d(${-shown * width}px, 0px, 0px)` });
}
{
  const { track, slides, room } = row(".spaced"), [shown, gap] = phone ? [1.2, 16] : [2.5, 30];
  const width = (room - gap * (shown - 1)) / shown;
  for (const slide of slides) set(slide, { width: `${width}px`, marginRight: `${gap}px` });
  set(track, { transform: `translate3d(${(room - width) / 2 - width - gap}px, 0px, 0px)` });
  set(track.parentElement, { height: `${track.offsetHeight}px` });
}

const item = document.querySelector("nav li"), sub = item.querySelector(".sub");
item.addEventListener("mouseenter", () => set(sub, { display: "block" }));
item.addEventListener("mouseleave", () => set(sub, { display: "" }));

document.querySelector(".theme-toggle").addEventListener("click", () => document.documentElement.classList.toggle("dark"));

const brush = document.querySelector("canvas").getContext("2d");
brush.fillStyle = "#0b3d91";
[40, 90, 130].forEach((height, i) => brush.fillRect(20 + 95 * i, 135 - height, 70, height));
