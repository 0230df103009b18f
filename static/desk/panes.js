// Opens the paper, the files, a search or the guide in place. Each is also a page of its own, so
// this fetches that page and takes the part that it needs. A view is a name and an address; every
// change of view is a step in the browser's history, and a view that returns is as it was left.

import { showMarks } from "./marks.js";
import { rememberPlace, returnToPlace, storePlaces } from "./places.js";

const HOME = { name: "home", url: "" };

const latestRequest = new WeakMap();
const memories = new WeakMap();

const screen = () => document.getElementById("screen");
const panes = () => [...document.querySelectorAll(".pane")];
const screenUrl = () => screen()?.dataset.url ?? location.pathname;
const bodyOf = (pane) => pane.querySelector(".pane-body:not([hidden])");
const placeKey = (pane) => `${screenUrl()} ${pane.id} ${memoryOf(pane).view.url}`;

function memoryOf(pane) {
  if (!memories.has(pane)) {
    const name = pane.dataset.opened;
    const view = name ? { name, url: location.href } : HOME;
    const loaded = name ? [[view.url, [...bodyOf(pane).childNodes]]] : [];
    // `last` has the latest view of each name, and `files` that of each file.
    memories.set(pane, { view, loaded: new Map(loaded), last: { [view.name]: view }, files: new Map() });
  }
  return memories.get(pane);
}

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

// False if another request has taken its place.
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

function select(pane, { name, url }) {
  for (const tab of pane.querySelectorAll(".pane-tabs [data-view]")) {
    const current = tab.dataset.view === (name === "file" ? "files" : name);
    tab.setAttribute("aria-current", current);
    if (current && name === "search") Object.assign(tab, { hidden: false, href: url });
  }
  if (name === "search") pane.querySelector("[name=q]").value = new URL(url).searchParams.get("q");
  pane.querySelector(".pane-home").hidden = name !== "home";
  pane.querySelector(".pane-view").hidden = name === "home";
}

function leave(pane) {
  if (!bodyOf(pane).hasAttribute("aria-busy")) rememberPlace(placeKey(pane), bodyOf(pane));
}

function arrive(pane) {
  const body = bodyOf(pane);
  if (!pane.isConnected || returnToPlace(placeKey(pane), body)) return;
  if (memoryOf(pane).view.name === "home") return pane.id === "asked" && revealClaim();
  body.scrollTop = 0;
  body.querySelector("mark, #line")?.scrollIntoView({ block: "center", inline: "center" });
}

async function showView(pane, view) {
  const [memory, target] = [memoryOf(pane), pane.querySelector(".pane-view")];
  const atHome = view.name === "home";
  // A page opened on the whole paper comes without the claim's own view.
  if (atHome && !pane.querySelector(".pane-home").children.length) return location.assign(pane.querySelector("a").href);
  const takesFocus = !atHome || pane.contains(document.activeElement);
  leave(pane);
  memory.view = memory.last[view.name] = view;
  if (view.name === "file") memory.files.set(new URL(view.url).pathname, view);
  if (view.name === "files") delete memory.last.file;
  select(pane, view);
  // With the focus here, arrows scroll what was opened and digits label again.
  if (takesFocus) bodyOf(pane).focus({ preventScroll: true });
  if (atHome || memory.loaded.has(view.url)) {
    latestRequest.delete(target);
    target.removeAttribute("aria-busy");
    target.replaceChildren(...(memory.loaded.get(view.url) ?? []));
  } else if (!(await load(target, view.url, `#${pane.id} .pane-view`))) {
    return;
  } else if (!target.querySelector(":scope > .notice")) {
    memory.loaded.set(view.url, [...target.childNodes]);
  }
  if (pane.isConnected) showMarks(screen());
  arrive(pane);
}

function historyState() {
  return { screen: screenUrl(), views: Object.fromEntries(panes().map((pane) => [pane.id, memoryOf(pane).view])) };
}

function go(pane, view) {
  const moves = memoryOf(pane).view.url !== view.url;
  showView(pane, view);
  if (moves) history.pushState(historyState(), "");
}

function viewOf(link, { view, last, files }) {
  const name = link.dataset.view ?? "file";
  if (name === "home" || (name === "paper" && view.name === "paper")) return HOME;
  // The Files tab returns to the file that was open, and from there to the list.
  if (name === "files" && view.name !== "file" && last.file) return last.file;
  const resumed = name === "file" && !link.search && files.get(link.pathname);
  const fromHits = name === "file" && (view.name === "search" || view.fromHits);
  return { ...(resumed || { name, url: link.href }), fromHits };
}

function showViews(state) {
  if (state?.screen !== screenUrl()) return;
  for (const pane of panes()) {
    const view = state.views[pane.id];
    if (view && view.url !== memoryOf(pane).view.url) showView(pane, view);
  }
}

export function leaveScreen() {
  panes().forEach(leave);
}

// With an address it is a new step, in the views that the screen was left with. Without one, the
// history's step says which views.
export function enterScreen(address) {
  if (address) history.pushState(historyState(), "", address);
  panes().forEach(arrive);
  if (address) return;
  showViews(history.state);
  history.replaceState(historyState(), "");
}

function openGuide(url) {
  const dialog = document.getElementById("guide-dialog");
  dialog.showModal();
  load(dialog.querySelector(".guide-slot"), url, "#guide");
}

// Brings the number into sight in a long paragraph or a wide table.
function revealClaim() {
  const mark = document.querySelector("#asked .pane-home:not([hidden]) mark");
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
  const pane = link.closest(".pane");
  if (link.matches("[data-guide]")) openGuide(link.href);
  else if (pane && !link.target) go(pane, viewOf(link, memoryOf(pane)));
  else return;
  event.preventDefault();
});

document.addEventListener("submit", (event) => {
  const [form, pane] = [event.target, event.target.closest(".pane")];
  if (!pane) return;
  event.preventDefault();
  const url = `${form.action}?${new URLSearchParams(new FormData(form))}`;
  go(pane, { name: form.dataset.view, url, fromHits: form.dataset.view === "file" && memoryOf(pane).view.fromHits });
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || event.target.matches("textarea, input[type=search], input[type=text]")) return;
  if (document.querySelector("dialog[open]")) return;
  for (const pane of panes()) {
    const { view, last } = memoryOf(pane);
    if (view.name !== "home") go(pane, (view.fromHits && last.search) || HOME);
  }
});

addEventListener("popstate", ({ state }) => showViews(state));
addEventListener("pagehide", () => {
  leaveScreen();
  storePlaces();
});
addEventListener("resize", revealClaim);
enterScreen();
