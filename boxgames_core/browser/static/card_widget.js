// A card as an ipywidget: its events and pages travel over the kernel's comm.

import { mountCard } from "./cards.js";

function render({ model, el }) {
  const card = mountCard(el, model.get("_described"), (message) => model.send(message));
  const show = () => card.show(model.get("_page"));
  model.on("change:_page", show);
  if (model.get("_page").html) show();

  return () => {
    card.remove();
    model.off("change:_page", show);
  };
}

export default { render };
