// The class's code in a notebook. The projector's tab opens with the click, and is sent on when
// the kernel answers: a tab that opened later would be taken for a pop-up.
export default {
  render({ model, el }) {
    el.innerHTML = model.get("_html");
    const status = el.querySelector(".bxl-status");
    let tab = null;

    function answered({ address, error }) {
      if (!tab) return;
      status.textContent = error ?? "";
      status.classList.toggle("bxl-wrong", Boolean(error));
      if (error) tab.close();
      else tab.location.replace(new URL(address, location.href));
      tab = null;
    }

    el.querySelector("[data-projector]").addEventListener("click", () => {
      if (tab && !tab.closed) return;
      tab = window.open("", "_blank");
      if (!tab) return;
      tab.opener = null;
      tab.document.body.textContent = status.dataset.waiting;
      model.send({ do: "pass" });
    });
    model.on("msg:custom", answered);
    return () => model.off("msg:custom", answered);
  },
};
