// Rebuilds the club's controls as a component library would: other markup, and
// a menu that exists only while it is open, at the end of the body.
addEventListener("load", () => {
  const old = document.querySelector("#more"), menu = document.querySelector(".menu"), button = old.cloneNode(true);
  button.removeAttribute("id");
  old.replaceWith(button);
  menu.remove();
  button.addEventListener("pointerdown", () => {
    const { right, bottom } = button.getBoundingClientRect();
    menu.hidden = false;
    menu.style.cssText = `position: fixed; left: ${right - 176}px; top: ${bottom}px; color: #fff; pointer-events: auto`;
    document.body.style.pointerEvents = "none";
    document.body.append(menu);
  });
  for (const input of document.querySelectorAll("[type=checkbox]")) {
    const box = Object.assign(document.createElement("button"), { type: "button", role: "checkbox", ariaChecked: String(input.checked) });
    box.style.cssText = "width: 13px; height: 13px; margin: 3px 3px 3px 4px; padding: 0";
    input.before(box);
    input.ariaHidden = "true";
    input.style.cssText = "position: absolute; opacity: 0";
  }
});
