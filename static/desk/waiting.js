// On every page without a desk of its own: shows and sends what waits in this browser.

import { Drafts } from "./drafts.js";
import { Outbox } from "./outbox.js";
import { Sender } from "./sender.js";
import { Status } from "./status.js";

const { owner, url } = document.getElementById("alerts").dataset;
const drafts = new Drafts(owner);
const page = {
  owner,
  queueUrl: () => url,
  loadedItems: () => [],
  onQueue() {},
  onRefused: ({ draft }) => draft && drafts.put(draft),
  onChange: () => status.show(),
};
const sender = new Sender(new Outbox(owner), page);
const status = new Status(sender, drafts, page);

// The lead's explanations and comments are posted at once, and so have no draft.
let posting = false;
document.addEventListener("submit", ({ target }) => (posting = target.matches(".answer")));
addEventListener("beforeunload", (event) => {
  const typed = [...document.querySelectorAll(".answer textarea")].some((field) => field.value !== field.defaultValue);
  if (typed && !posting) event.preventDefault();
});

status.show();
if (sender.outbox.waiting.length) sender.run();
