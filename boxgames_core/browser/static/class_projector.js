import { openLine } from "./class_line.js";

openLine("projector", { show: (page) => (document.querySelector("#screen").innerHTML = page.html) });
