// What a page says about saving: the word in the status line, the notices, and the question that
// is asked before work would be left behind.

import { Outbox } from "./outbox.js";

const TROUBLE = {
  offline: "The server cannot be reached.",
  "signed-out": "You are signed out. Sign in again with your link, in this browser.",
};

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function notice(tone, text, ...controls) {
  return element("p", { className: `notice ${tone}` }, element("span", {}, text), ...controls);
}

function counted(answers) {
  const rulings = answers.filter(({ desk }) => desk === "adjudicate").length;
  const noun = rulings === answers.length ? "ruling" : rulings ? "answer" : "label";
  return answers.length === 1 ? `1 ${noun}` : `${answers.length} ${noun}s`;
}

function waitingNotice({ waiting, shelf }, trouble) {
  const where = shelf.durable ? "in this browser" : "on this page, so keep it open,";
  const wait = waiting.length === 1 ? "waits" : "wait";
  const kept = waiting.length ? ` ${counted(waiting)} ${wait} ${where} and will be sent automatically.` : "";
  return notice("warn", `${TROUBLE[trouble] ?? trouble ?? ""}${kept}`.trim());
}

function unsavedNotice(tone, text, { url, note }, forgetTitle, forget) {
  return notice(
    tone,
    note ? `${text} Your note was: “${note}”` : text,
    element("a", { href: url }, "Open that item"),
    element("button", { className: "small", onclick: forget }, forgetTitle),
  );
}

// Live regions are read out on every change, so they are touched only when they differ.
function update(region, ...children) {
  const text = children.map((child) => child.textContent ?? child).join("");
  if (region.textContent !== text) region.replaceChildren(...children);
}

export class Status {
  // `page` may give shownItem(), whose draft is in sight, and hears onChange and onDiscard.
  constructor(sender, drafts, page) {
    Object.assign(this, { sender, outbox: sender.outbox, drafts, page });
    document.addEventListener("submit", (event) => event.target.matches(".account") && this.#signOut(event));
    addEventListener("beforeunload", (event) => {
      const losesAnswers = !this.outbox.shelf.durable && this.outbox.waiting.length;
      if (losesAnswers || (!drafts.shelf.durable && drafts.all().length)) event.preventDefault();
    });
  }

  // At a desk, where it is the rule, an answer that is on its way gets no notice.
  show() {
    const { outbox, sender } = this;
    const [word, drafts] = [document.getElementById("saving"), this.drafts.all()];
    const inSight = ({ item }) => item === this.page.shownItem?.();
    const refused = ({ item }) => outbox.refused.some((answer) => answer.item === item);
    const notices = [
      ...outbox.refused.map((answer) => this.#refusalNotice(answer)),
      ...drafts.filter((draft) => !inSight(draft) && !refused(draft)).map((draft) => this.#draftNotice(draft)),
    ];
    if (sender.trouble || (!word && outbox.waiting.length)) notices.unshift(waitingNotice(outbox, sender.trouble));
    else if (!word && sender.saved.length) notices.unshift(this.#sentNotice());
    update(document.getElementById("alerts"), ...notices);
    if (word) this.#showWord(word, drafts.length);
  }

  #showWord(word, drafts) {
    const waiting = this.outbox.waiting.length;
    const unsaved = (this.sender.trouble ? waiting : 0) + this.outbox.refused.length;
    if (unsaved) update(word, `${unsaved} unsaved`);
    else if (waiting) update(word, "Saving…");
    else update(word, drafts ? "Draft, not sent" : this.sender.saved.length ? "Saved ✓" : "");
    word.className = unsaved ? "warn" : waiting || drafts ? "" : "good";
  }

  #sentNotice() {
    const { saved } = this.sender;
    const text = `${counted(saved)} that waited in this browser ${saved.length === 1 ? "is" : "are"} now saved.`;
    return notice("good", text, element("a", { href: location.pathname + location.search }, "Refresh this page"));
  }

  #refusalNotice(answer) {
    const text = `“${answer.title}” for ${answer.about} was not stored. ${answer.refusal}`;
    return unsavedNotice("bad", text, answer, "Dismiss", () => {
      this.outbox.remove(answer);
      if (answer.item === this.page.shownItem?.()) this.page.onChange();
      else this.#discard(answer.item);
    });
  }

  // It names no claim, since the item on screen may be that claim's hidden repeat.
  #draftNotice({ item, url, values }) {
    const text = "What you typed or chose for an earlier item waits in this browser, and is saved with its answer.";
    return unsavedNotice("warn", text, { url, note: values.note || values.reason }, "Discard", () => this.#discard(item));
  }

  #discard(item) {
    this.drafts.discard(item);
    this.page.onDiscard?.(item);
    this.page.onChange();
  }

  #signOut(event) {
    // Another tab may have added to the outbox since this page read it.
    const { answers } = this.outbox.shelf.durable ? new Outbox(this.page.owner) : this.outbox;
    const drafts = this.drafts.all().length;
    const left = [answers.length && counted(answers), drafts && `notes on ${drafts} ${drafts === 1 ? "item" : "items"}`];
    if (!answers.length && !drafts) return;
    const fate = this.outbox.shelf.durable ? "This browser keeps that until you sign in here again." : "That will be lost.";
    if (!confirm(`Not saved yet: ${left.filter(Boolean).join(" and ")}. ${fate} Sign out anyway?`)) event.preventDefault();
  }
}

export function showProgress(round, done, total) {
  const [bar, count] = [document.querySelector(".status progress"), document.getElementById("count")];
  if (!bar) return;
  Object.assign(bar, { max: total, value: done });
  update(count, `${done} of ${total} ${count.dataset.unit}`.trim());
  update(document.getElementById("round"), round);
}
