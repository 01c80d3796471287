// Takes the code to its class's page, and the name to the server.

import { posted } from "./class_request.js";

const JOIN_ATTEMPTS = 3;

const { base, code, unreachable } = JSON.parse(document.querySelector("#setup").textContent);
const form = document.querySelector("form");
const field = form.querySelector("input");
const complain = (words) => (form.querySelector("#trouble").textContent = words);

function openClass(typed) {
  const last = typed.split(/[?#]/)[0].split("/").filter((part) => part.trim()).pop() ?? "";
  const letters = last.normalize("NFKC").replace(/[^\p{L}\p{N}]/gu, "").toUpperCase();
  if (letters) location.assign(`${base}join/${encodeURIComponent(letters.slice(0, 40))}`);
  else complain(field.dataset.empty);
}

// The server knows this browser already, so a repeat takes no second seat.
async function takeSeat(name) {
  form.setAttribute("aria-busy", "true");
  let answer = null;
  for (let attempt = 0; attempt < JOIN_ATTEMPTS && !answer; attempt++) answer = await posted(`${base}api/classes/${code}/join`, { name });
  if (answer && !answer.error) return location.replace(location.pathname);
  form.removeAttribute("aria-busy");
  complain(answer?.error ?? unreachable);
  field.focus();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (form.hasAttribute("aria-busy")) return;
  complain("");
  if (!field.value.trim()) complain(field.dataset.empty);
  else (code ? takeSeat : openClass)(field.value);
});
addEventListener("pageshow", ({ persisted }) => persisted && code && location.reload());
form.hidden = false;
field.focus();
