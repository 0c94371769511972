// Not a module, and written plainly, so that it runs in browsers where the rest cannot.

if (!(window.HTMLDialogElement && "hasOwn" in Object && window.CSS && CSS.supports("height", "1dvh"))) {
  const notice = document.createElement("p");
  notice.className = "too-old";
  notice.setAttribute("role", "alert");
  notice.textContent =
    "This browser is too old for Tavern Dice. It needs Safari 15.4, Chrome 108, Edge 108 or Firefox 101, or later.";
  const main = document.querySelector("main");
  if (main) main.insertBefore(notice, main.firstChild);
}
