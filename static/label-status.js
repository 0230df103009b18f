// What the screen says about saving: the word in the status line, and the notices under it.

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

function waitingNotice(outbox, trouble) {
  const count = outbox.waiting.length;
  const labels = count === 1 ? "1 label waits" : `${count} labels wait`;
  const where = outbox.durable ? "in this browser" : "on this page, so keep it open,";
  const kept = count ? ` ${labels} ${where} and will be sent automatically.` : "";
  return notice("warn", (TROUBLE[trouble] ?? trouble) + kept);
}

function refusalNotice(answer, dismiss) {
  const note = answer.note ? ` Your note was: “${answer.note}”` : "";
  const forget = () => dismiss(answer);
  return notice(
    "bad",
    `“${answer.title}” for ${answer.about} was not stored. ${answer.refusal}${note}`,
    element("a", { href: answer.url }, "Open that item"),
    element("button", { className: "small", onclick: forget }, "Dismiss"),
  );
}

// Live regions are read out on every change, so they are touched only when they differ.
function update(region, ...children) {
  const text = children.map((child) => child.textContent ?? child).join("");
  if (region.textContent !== text) region.replaceChildren(...children);
}

export function showStatus({ outbox, trouble, saved, dismiss }) {
  const waiting = outbox.waiting.length;
  const unsaved = (trouble ? waiting : 0) + outbox.refused.length;
  const word = document.getElementById("saving");
  if (unsaved) update(word, `${unsaved} unsaved`);
  else update(word, waiting ? "Saving…" : saved ? "Saved ✓" : "");
  word.className = unsaved ? "warn" : waiting ? "" : "good";
  update(
    document.getElementById("alerts"),
    ...(trouble ? [waitingNotice(outbox, trouble)] : []),
    ...outbox.refused.map((answer) => refusalNotice(answer, dismiss)),
  );
}

export function showProgress(round, done, total) {
  const bar = document.querySelector(".status progress");
  if (!bar) return;
  Object.assign(bar, { max: total, value: done });
  document.getElementById("count").textContent = `${done} of ${total}`;
  document.getElementById("round").textContent = round;
}
