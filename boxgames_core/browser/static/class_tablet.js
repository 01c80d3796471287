import { openLine } from "./class_line.js";

openLine("tablet", { show: (page) => (document.querySelector("#screen").innerHTML = page.html) });
