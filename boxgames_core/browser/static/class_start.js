// Starts a class, and gives way to its projector, so that "back" starts no second one.

import { posted } from "./class_request.js";

const { base, wanted, title, failed, unreachable } = JSON.parse(document.querySelector("#setup").textContent);
const [heading, reason, ways] = ["h1", "[role=alert]", ".row"].map((part) => document.querySelector(`main ${part}`));

async function start() {
  [heading.textContent, reason.textContent, ways.hidden] = [title, "", true];
  const answer = await posted(`${base}api/classes`, wanted);
  if (answer?.code) return location.replace(`${base}${wanted.language}/classes/${answer.code}`);
  [heading.textContent, reason.textContent, ways.hidden] = [failed, answer?.error ?? unreachable, false];
}

ways.querySelector("button").addEventListener("click", start);
/* eslint-disable-next-line -- Chrome runs a page that it expects; elsewhere this is undefined */
if (document.prerendering) document.addEventListener("prerenderingchange", start);
else start();
