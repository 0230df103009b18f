// Opens the paper, the files, a search or the guide in place. Each is also a page of its own, so
// this fetches that page and takes the part that it needs.

const latestRequest = new WeakMap();

async function fetchPart(url, selector) {
  let text;
  try {
    text = await (await fetch(url, { signal: AbortSignal.timeout(120_000) })).text();
  } catch {
    return notice("The server cannot be reached. Try again when the connection is back.");
  }
  const page = new DOMParser().parseFromString(text, "text/html");
  return (
    page.querySelector(selector) ??
    notice(page.getElementById("cause")?.textContent ?? "The server is not answering. Try again.")
  );
}

function notice(text) {
  const box = document.createElement("div");
  box.append(Object.assign(document.createElement("p"), { className: "notice warn", textContent: text }));
  return box;
}

async function load(target, url, selector) {
  const request = Symbol();
  latestRequest.set(target, request);
  target.setAttribute("aria-busy", "true");
  const part = await fetchPart(url, selector);
  if (latestRequest.get(target) !== request) return false;
  target.removeAttribute("aria-busy");
  target.replaceChildren(...part.childNodes);
  return true;
}

function select(pane, view) {
  for (const tab of pane.querySelectorAll(".pane-tabs [data-view]")) {
    tab.setAttribute("aria-current", tab.dataset.view === view);
  }
  const atHome = view === "home";
  pane.querySelector(".pane-home").hidden = !atHome;
  pane.querySelector(".pane-view").hidden = atHome;
}

function goHome(pane) {
  const view = pane.querySelector(".pane-view");
  // A page opened on the whole paper comes without the claim's own view.
  if (!pane.querySelector(".pane-home").children.length) return location.assign(pane.querySelector("a").href);
  const hadFocus = pane.contains(document.activeElement);
  latestRequest.delete(view);
  view.removeAttribute("aria-busy");
  // An entry chosen among the search results stays chosen while the results are out of sight.
  if (!view.querySelector(":checked")) view.replaceChildren();
  select(pane, "home");
  if (pane.id === "asked") revealClaim();
  if (hadFocus) pane.querySelector(".pane-home").focus({ preventScroll: true });
}

async function open(pane, name, url) {
  const view = pane.querySelector(".pane-view");
  select(pane, name);
  // With the focus here, arrows scroll what was opened and digits label again.
  view.focus({ preventScroll: true });
  if (!(await load(view, url, `#${pane.id} .pane-view`))) return;
  view.scrollTop = 0;
  view.querySelector("mark, #line")?.scrollIntoView({ block: "center", inline: "center" });
}

function follow(link) {
  const pane = link.closest(".pane");
  const name = link.dataset.view ?? "files";
  const closes = name === "home" || (name === "paper" && link.getAttribute("aria-current") === "true");
  if (closes) goHome(pane);
  else open(pane, name, link.href);
}

function openGuide(url) {
  const dialog = document.getElementById("guide-dialog");
  dialog.showModal();
  load(dialog.querySelector(".guide-slot"), url, "#guide");
}

// Brings the number into sight in a long paragraph or a wide table.
export function revealClaim() {
  const mark = document.querySelector("#asked .pane-body:not([hidden]) mark");
  const box = mark?.closest(".pane-body");
  if (!box) return;
  const [inner, outer] = [mark, box].map((element) => element.getBoundingClientRect());
  const below = inner.bottom > outer.bottom - 24;
  const beyond = inner.right > outer.right - 8;
  if (!below && !beyond) return;
  mark.scrollIntoView({ block: below ? "center" : "nearest", inline: beyond ? "center" : "nearest" });
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link.matches("[data-guide]")) openGuide(link.href);
  else if (link.closest(".pane")) follow(link);
  else return;
  event.preventDefault();
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches(".search")) return;
  event.preventDefault();
  open(form.closest(".pane"), "search", `${form.action}?${new URLSearchParams(new FormData(form))}`);
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || event.target.matches("textarea, input[type=search]")) return;
  if (document.querySelector("dialog[open]")) return;
  document.querySelectorAll(".pane:has(.pane-home[hidden])").forEach(goHome);
});

addEventListener("resize", revealClaim);
revealClaim();
