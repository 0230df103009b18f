// The flow of labelling and of adjudication. An answer goes into the outbox and the next screen,
// fetched ahead, shows at once. Without this script the same forms are posted and the server
// redirects.

import "./keys.js";
import { Drafts } from "./drafts.js";
import { showMarks } from "./marks.js";
import { Outbox, SEEN_FIELDS } from "./outbox.js";
import { enterScreen, leaveScreen } from "./panes.js";
import { Sender } from "./sender.js";
import { showProgress, Status } from "./status.js";

const UNDO_DEPTH = 30;

const { owner, desk, queueUrl, nextUrl } = document.getElementById("saving").dataset;
const outbox = new Outbox(owner);
const drafts = new Drafts(owner);
const screens = new Map();
// Cases that an adjudicator has passed over on this page.
const passed = new Set();
let upcoming = [];
let trail = [];
let progress = {};
let guideChanged = false;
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

function restoreDraft(screen) {
  drafts.restore(screen);
  showMarks(screen);
}

// All that changes is written before anything is measured, so that the page is laid out once.
function show(screen, { remember = true } = {}) {
  leaveScreen();
  current().replaceWith(screen);
  stalled = !screen.dataset.item;
  if (!stalled) restoreDraft(screen);
  render();
  if (!stalled) {
    const { url, round, guideUrl } = screen.dataset;
    document.querySelector("[data-guide]").href = guideUrl;
    document.getElementById("new-round")?.toggleAttribute("hidden", round === shownRound);
    shownRound = round;
    document.getElementById("announcer").textContent =
      screen.querySelector(".feedback:not([hidden]) span")?.textContent ?? `Item: ${screen.dataset.about}`;
    enterScreen(remember && url !== location.pathname ? url : null);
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
  const ready = upcoming.filter((item) => screens.has(item));
  const next = ready.find((item) => !passed.has(item)) ?? ready[0];
  if (next && !guideChanged) show(screens.get(next));
  else if (!stalled) stall();
}

function markAnswered(screen, label) {
  for (const button of screen.querySelectorAll(".choice")) {
    button.setAttribute("aria-pressed", button.value === label);
  }
  screen.querySelectorAll("[data-if-answered]").forEach((part) => (part.hidden = false));
  screen.querySelectorAll("[data-until-answered]").forEach((part) => (part.hidden = true));
  screen.querySelectorAll("[data-once] textarea").forEach((field) => (field.value = ""));
  screen.dataset.answered = "";
}

// Some remarks go only with some labels. One that was just made is dropped only after asking.
function mayDropRemarks(screen, { value: label, dataset: { title } }) {
  const question = screen.querySelector(".asking");
  if (!question) return true;
  const filled = (control) => (control.type === "checkbox" ? control.checked : control.value);
  const dropped = [...screen.querySelectorAll("[data-kept-with]")].filter(
    (control) => filled(control) && !control.dataset.keptWith.split(" ").includes(label),
  );
  const { asked } = screen.querySelector(".answer").elements;
  question.hidden = asked.value === label || !drafts.changedControls(screen).some((control) => dropped.includes(control));
  asked.value = question.hidden ? "" : label;
  if (question.hidden) {
    for (const control of dropped) Object.assign(control, { checked: false, value: "" });
  } else {
    const names = dropped.map(({ dataset }) => dataset.title).join(" or ");
    question.textContent = `Not saved yet: “${title}” does not keep ${names}. Choose it again to drop that, or choose another label.`;
  }
  return question.hidden;
}

function answer(form, button) {
  const screen = current();
  const isLabel = button.name === "label";
  if (isLabel && !mayDropRemarks(screen, button)) return;
  const { item, url, about, round } = screen.dataset;
  const [fields, draft] = [new FormData(form), drafts.of(screen)];
  fields.delete("csrf_token");
  fields.set(button.name, button.value);
  fields.set("seconds", clock.seconds());
  const adds = isLabel && !("answered" in screen.dataset);
  const [title, note] = [button.dataset.title, fields.get("note") || fields.get("reason")];
  outbox.add({ desk, item, url, about, round, title, adds, note, draft, fields: [...fields] });
  upcoming = upcoming.filter((other) => other !== item);
  drafts.discard(item);
  // A practice item stays until its answer comes back.
  if (isLabel && "practice" in screen.dataset) render();
  else advance();
  // Only now, so that the screen that is left is not laid out once more.
  if (isLabel) {
    markAnswered(screen, button.value);
    trail = [...trail.filter((other) => other !== item), item].slice(-UNDO_DEPTH);
  }
  drafts.settle(screen);
  sender.run();
}

// Going on from an answered item stores whatever was added to it.
function goOn() {
  const given = current().querySelector(".choice[aria-pressed=true]");
  if (drafts.changedControls(current()).length) return given.form.requestSubmit(given);
  advance();
  page.onChange();
}

function undo(event) {
  const at = trail.indexOf(shownItem());
  const earlier = screens.get(at < 0 ? trail.at(-1) : trail[at - 1]);
  if (!earlier) return;
  event.preventDefault();
  show(earlier);
}

function passOver(event) {
  passed.add(shownItem());
  if (!upcoming.some((item) => screens.has(item) && !passed.has(item))) return;
  event.preventDefault();
  advance();
}

function forget(item) {
  trail = trail.filter((other) => other !== item);
  screens.delete(item);
}

// The server says which labels may be reopened, so that no step back ends on a repeat's original.
function forgetUnreachable(reopenable = {}) {
  for (const [item, { dataset }] of screens) {
    if (upcoming.includes(item) || outbox.holds(item)) continue;
    const limited = "answered" in dataset && Object.hasOwn(reopenable, dataset.round);
    const wanted = trail.includes(item) || item === shownItem();
    if (!wanted || (limited && !reopenable[dataset.round].includes(item))) forget(item);
  }
}

// Another tab's answer can arrive while this page is loading the same item.
function wasAnsweredElsewhere({ upcoming, progress }) {
  const { due, answered, item, round } = current()?.dataset ?? {};
  const untouched = due !== undefined && answered === undefined && !drafts.changedControls(current()).length;
  return untouched && Object.hasOwn(progress, round) && !upcoming.includes(item);
}

function takeScreen(item, fresh) {
  if (item !== shownItem()) return screens.set(item, fresh);
  const [live, shown] = [fresh, current()].map((screen) => screen.querySelector("[data-live]"));
  if (live) shown.replaceWith(Object.assign(live, { open: shown.open }));
}

function render() {
  status.show();
  const round = current()?.dataset.round;
  if (!Object.hasOwn(progress, round)) return;
  const { done, total } = progress[round];
  const ahead = outbox.waiting.filter((other) => other.adds && other.round === round && other.desk === desk).length;
  showProgress(round, Math.min(done + ahead, total), total);
}

const page = {
  owner,
  desk,
  // A locked screen has no field in which its draft could show.
  shownItem: () => (current()?.querySelector(".answer textarea") ? shownItem() : undefined),
  queueUrl: () => `${queueUrl}${queueUrl.includes("?") ? "&" : "?"}from=${shownItem() ?? ""}`,
  loadedItems: () => [...upcoming, ...outbox.waiting.map(({ item }) => item)].filter((item) => screens.has(item)),

  onQueue(reply) {
    for (const [item, html] of Object.entries(reply.screens)) {
      if (!outbox.holds(item)) takeScreen(item, parse(html));
    }
    upcoming = reply.upcoming.filter((item) => !outbox.holds(item));
    forgetUnreachable(reply.reopenable);
    ({ progress, guide_changed: guideChanged } = reply);
    if (reply.csrf_token && wasAnsweredElsewhere(reply)) stall();
  },

  onSaved({ item }, reply) {
    if (reply.feedback) screens.set(item, parse(reply.feedback));
    // An imported practice item has no answer to wait for.
    const waited = item === shownItem() && "practice" in current().dataset;
    if (waited && reply.feedback) show(screens.get(item));
    else if (waited) stall();
    const screen = item === shownItem() ? current() : screens.get(item);
    const seen = screen?.querySelector(SEEN_FIELDS.map((name) => `[name=${name}]`).join());
    if (seen && reply.revision) seen.value = reply.revision;
  },

  // What this page remembers of the item is out of date, so going back must ask the server.
  onRefused({ item, draft }) {
    if (draft) drafts.put(draft);
    if (item === shownItem()) stall();
    forget(item);
  },

  onDiscard: forget,

  onChange() {
    if (stalled) advance();
    if (stalled && !outbox.waiting.length && !sender.trouble) leave(nextUrl);
    render();
  },
};
const sender = new Sender(outbox, page);
const status = new Status(sender, drafts, page);

document.addEventListener("submit", (event) => {
  if (!event.target.matches(".answer")) return;
  event.preventDefault();
  answer(event.target, event.submitter);
});

document.addEventListener("input", ({ target }) => {
  if (!target.closest(".answer, .picks")) return;
  drafts.keep(current());
  render();
});

document.addEventListener("click", (event) => {
  // The style sheet covers the usual double click; a system may allow a slower one.
  if (event.detail > 1 && event.target.closest(".answer button")) event.preventDefault();
  if (event.target.closest("[data-undo]")) undo(event);
  if (event.target.closest("[data-later]")) passOver(event);
  if (event.target.closest("[data-continue]")) {
    event.preventDefault();
    goOn();
  }
});

addEventListener("popstate", ({ state }) => {
  const url = state?.screen ?? location.pathname;
  if (url === current()?.dataset.url) return;
  const screen = [...screens.values()].find(({ dataset }) => dataset.url === url);
  if (screen) show(screen, { remember: false });
  else location.reload();
});

addEventListener("pageshow", (event) => event.persisted && location.reload());

if (shownItem()) {
  screens.set(shownItem(), current());
  // The server sent this item because its answer is still in the outbox.
  if (outbox.holds(shownItem())) stall();
  else restoreDraft(current());
}
render();
sender.run();
