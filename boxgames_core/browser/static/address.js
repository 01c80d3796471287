// Keeps the browser's address, title and history in step with the page.

const withoutLanguage = (address) => address.split("/").filter(Boolean).slice(-2).join("/");

function remember(change, bookmark, address) {
  try {
    history[change]({ ...history.state, bookmark }, "", address);
  } catch {
    // Safari allows only so many changes a minute. The next one catches up.
  }
}

// What led to the screen that this entry of the history showed last, such as a review.
export const bookmark = () => location.hash || (history.state?.bookmark ?? "");

export function watchAddress(send, signal) {
  let shown = null;
  let shownLink = "";
  // A file server redirects to a folder's closing slash, and a reload that is redirected loses its bookmark.
  const folder = /\/(index\.html)?$/.test(location.pathname) ? "/" : "";
  const afresh = () => shown && location.reload();
  addEventListener("hashchange", () => send({ do: "link", link: location.hash }), { signal });
  const travelled = ({ state }) => {
    if (withoutLanguage(location.pathname) !== shown) afresh();
    else if (/^#(setup|study)=/.test(state?.bookmark)) send({ do: "link", link: state.bookmark });
  };
  addEventListener("popstate", travelled, { signal });
  // A page that Back has brought out of the browser's memory knows nothing of what came after it.
  addEventListener("pageshow", ({ persisted }) => persisted && afresh(), { signal });

  return function follow(page) {
    // Even the same language again would make the browser work out every element's style anew.
    if (document.documentElement.lang !== page.language) document.documentElement.lang = page.language;
    if (document.title !== page.title) document.title = page.title;
    const [address, { link }] = [page.address + location.search, page.resume];
    // A position's chances are a step of their own, so that Back leads to its editor.
    const studies = shownLink.startsWith("#setup=") && link?.startsWith("#study=") && history.state?.bookmark !== link;
    const isNew = studies || (shown && shown !== withoutLanguage(page.address));
    const differs = location.href.replace(/\/(?=\?|$)/, "") !== address || history.state?.bookmark !== link;
    if (differs) remember(isNew ? "pushState" : "replaceState", link, page.address + (link ? folder : "") + location.search);
    shown = withoutLanguage(page.address);
    shownLink = link ?? "";
  };
}
