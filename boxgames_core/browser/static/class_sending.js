// Sends a position from the set-up screen to the class that this browser leads.

import { posted } from "./class_request.js";

export function offerSending(root, base) {
  root.toggleAttribute("data-served", true);
  root.addEventListener("click", async ({ target }) => {
    const button = target.closest("[data-to-class]");
    if (!button) return;
    const line = button.closest(".bx-sending").querySelector("[role=status]");
    const request = { ...JSON.parse(button.dataset.toClass), language: document.documentElement.lang };
    line.textContent = "…";
    const { said, error = line.dataset.unreachable, link, label } = (await posted(`${base}api/classes/send`, request)) ?? {};
    line.className = said ? "bx-sent" : "bx-trouble";
    line.replaceChildren(said ?? error);
    if (link) line.append(Object.assign(document.createElement("a"), { href: link, textContent: label, className: "bx-button" }));
  });
}
