// Shows this browser's pairing number, until the teacher has typed it in elsewhere.

import { deskPost } from "./desk_files.js";

const ASK_EVERY = 2000; // ms
const pairing = JSON.parse(document.querySelector("#setup").textContent);

async function askToLead() {
  const { leads, number, error = pairing.unreachable } = await deskPost(`${pairing.base}api/classes/${pairing.code}/lead`, {});
  if (leads) return location.reload();
  const texts = { "#pin": number ?? "····", "[role=alert]": number ? "" : error };
  for (const [selector, text] of Object.entries(texts)) {
    const element = document.querySelector(selector);
    if (element.textContent !== text) element.textContent = text;
  }
  setTimeout(askToLead, ASK_EVERY);
}

askToLead();
