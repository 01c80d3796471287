// Tells a browser that is older than Safari 15.4 so. Written in ES5, for that browser to run.
(function (script) {
  var hasStyles = window.CSS && CSS.supports && CSS.supports("height", "1svh");
  if (hasStyles && window.HTMLDialogElement && Object.hasOwn && [].findLast) return;
  document.documentElement.setAttribute("data-too-old", "");
  document.addEventListener("DOMContentLoaded", function () {
    var notice = document.createElement("p");
    notice.setAttribute("role", "alert");
    notice.textContent = script.getAttribute("data-too-old");
    notice.style.cssText =
      "position:relative;z-index:2000;max-width:none;margin:0;padding:1em;" +
      "background:#f6b81c;color:#2b2118;font:600 18px/1.4 sans-serif;text-align:center";
    document.body.insertBefore(notice, document.body.firstChild);
  });
})(document.querySelector("script[data-too-old]"));
