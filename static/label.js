// The labelling flow. An answer goes into the outbox and the next screen, fetched ahead, shows at
// once. Without this script the same forms are posted and the server redirects.

import "./label-keys.js";
import { Outbox } from "./label-outbox.js";
import { revealClaim } from "./label-panes.js";
import { Sender } from "./label-sender.js";
import { showProgress, showStatus } from "./label-status.js";

const UNDO_DEPTH = 30;

const { owner, queueUrl, nextUrl } = document.getElementById("saving").dataset;
const outbox = new Outbox(owner);
const screens = new Map();
let upcoming = [];
let trail = [];
let progress = {};
let guideChanged = false;
let saved = false;
// Set while no screen can be shown until the server replies.
let stalled = false;
let leaving = false;

const current = () => document.getElementById("screen");
const shownItem = () => current()?.dataset.item;
let shownRound = current()?.dataset.round;

// Time on an item, not counting while its tab is hidden.
const clock = {
  spent: 0,
  since: performance.now(),
  restart() {
    Object.assign(this, { spent: 0, since: performance.now() });
  },
  seconds() {
    return ((this.spent + performance.now() - this.since) / 1000).toFixed(2);
  },
};

document.addEventListener("visibilitychange", () => {
  if (document.hidden) clock.spent += performance.now() - clock.since;
  clock.since = performance.now();
});

function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return document.adoptNode(template.content.firstElementChild);
}

function show(screen, { remember = true } = {}) {
  current().replaceWith(screen);
  stalled = !screen.dataset.item;
  if (!stalled) {
    const { url, round, guideUrl } = screen.dataset;
    if (remember && url !== location.pathname) history.pushState(null, "", url);
    document.querySelector("[data-guide]").href = guideUrl;
    document.getElementById("new-round").hidden = round === shownRound;
    shownRound = round;
    document.getElementById("announcer").textContent =
      screen.querySelector(".feedback:not([hidden]) span")?.textContent ?? `Item: ${screen.dataset.about}`;
    revealClaim();
    clock.restart();
  }
  document.querySelector("main").focus({ preventScroll: true });
}

function stall() {
  show(document.getElementById("stalled").content.firstElementChild.cloneNode(true));
}

function leave(url) {
  if (!leaving) location.assign(url);
  leaving = true;
}

function advance() {
  const next = upcoming.find((item) => screens.has(item));
  if (next && !guideChanged) show(screens.get(next));
  else if (!stalled) stall();
}

function markAnswered(screen, label) {
  for (const button of screen.querySelectorAll(".choice")) {
    button.setAttribute("aria-pressed", button.value === label);
  }
  screen.querySelectorAll("[data-if-answered]").forEach((part) => (part.hidden = false));
  screen.querySelectorAll("[data-until-answered]").forEach((part) => (part.hidden = true));
  screen.dataset.answered = "";
}

function answer(form, button) {
  const screen = current();
  const { item, url, about, round } = screen.dataset;
  const fields = new FormData(form);
  const isLabel = button.name === "label";
  fields.delete("csrf_token");
  fields.set(button.name, button.value);
  fields.set("seconds", clock.seconds());
  const adds = isLabel && !("answered" in screen.dataset);
  const { title } = button.dataset;
  outbox.add({ item, url, about, round, title, adds, note: fields.get("note"), fields: [...fields] });
  upcoming = upcoming.filter((other) => other !== item);
  if (isLabel) {
    markAnswered(screen, button.value);
    form.elements.reason.value = "";
    trail = [...trail.filter((other) => other !== item), item].slice(-UNDO_DEPTH);
  }
  // A practice item stays until its answer comes back.
  if (!(isLabel && "practice" in screen.dataset)) advance();
  render();
  sender.run();
}

function undo(event) {
  const at = trail.indexOf(shownItem());
  const earlier = screens.get(at < 0 ? trail.at(-1) : trail[at - 1]);
  if (!earlier) return;
  event.preventDefault();
  show(earlier);
  render();
}

function dismiss(refused) {
  outbox.remove(refused);
  render();
}

function render() {
  showStatus({ outbox, trouble: sender.trouble, saved, dismiss });
  const round = current()?.dataset.round;
  if (!Object.hasOwn(progress, round)) return;
  const { done, total } = progress[round];
  const ahead = outbox.waiting.filter((waiting) => waiting.adds && waiting.round === round).length;
  showProgress(round, Math.min(done + ahead, total), total);
}

const sender = new Sender(outbox, {
  owner,
  queueUrl,
  loadedItems: () => [...upcoming, ...outbox.waiting.map(({ item }) => item)].filter((item) => screens.has(item)),

  onQueue(reply) {
    for (const [item, html] of Object.entries(reply.screens)) {
      if (item !== shownItem() && !outbox.holds(item)) screens.set(item, parse(html));
    }
    upcoming = reply.upcoming.filter((item) => !outbox.holds(item));
    const needed = new Set([...upcoming, ...trail, shownItem()]);
    for (const item of screens.keys()) if (!needed.has(item)) screens.delete(item);
    ({ progress, guide_changed: guideChanged } = reply);
  },

  onSaved({ item }, reply) {
    saved = true;
    if (reply.feedback) screens.set(item, parse(reply.feedback));
    // An imported practice item has no answer to wait for.
    const waited = item === shownItem() && "practice" in current().dataset;
    if (waited && reply.feedback) show(screens.get(item));
    else if (waited) stall();
    const replaces = screens.get(item)?.querySelector("[name=replaces]");
    if (replaces && reply.revision) replaces.value = reply.revision;
  },

  // What this page remembers of the item is out of date, so going back must ask the server.
  onRefused({ item }) {
    trail = trail.filter((other) => other !== item);
    if (item === shownItem()) stall();
    screens.delete(item);
  },

  onChange() {
    if (stalled) advance();
    if (stalled && !outbox.waiting.length && !sender.trouble) leave(nextUrl);
    render();
  },
});

document.addEventListener("submit", (event) => {
  if (!event.target.matches(".answer")) return;
  event.preventDefault();
  answer(event.target, event.submitter);
});

document.addEventListener("click", (event) => {
  // The second half of a double click would land on the next item, unseen.
  if (event.detail > 1 && event.target.closest(".answer button")) event.preventDefault();
  if (event.target.closest("[data-undo]")) undo(event);
  if (event.target.closest("[data-continue]")) {
    event.preventDefault();
    advance();
    sender.page.onChange();
  }
});

addEventListener("popstate", () => {
  const screen = [...screens.values()].find(({ dataset }) => dataset.url === location.pathname);
  if (screen) show(screen, { remember: false });
  else location.reload();
  render();
});

addEventListener("pageshow", (event) => event.persisted && location.reload());

addEventListener("beforeunload", (event) => {
  if (outbox.waiting.length && !outbox.durable) event.preventDefault();
});

if (shownItem()) {
  screens.set(shownItem(), current());
  // The server sent this item because its answer is still in the outbox.
  if (outbox.holds(shownItem())) stall();
}
render();
sender.run();
