// Empties the outbox, one answer at a time and in order, and keeps trying while that fails.

const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 5000;
const REQUEST_MS = 20_000;

class Trouble extends Error {}

async function ask(url, options = {}) {
  try {
    const response = await fetch(url, {
      ...options,
      headers: { Accept: "application/json" },
      signal: AbortSignal.timeout(REQUEST_MS),
    });
    // A proxy's error page or a hotel's portal is no JSON, and so never an acknowledgement.
    return await response.json();
  } catch {
    throw new Trouble("offline");
  }
}

export class Sender {
  trouble = null;
  saved = [];
  #token = null;
  #running = false;
  #timer;
  #delay = FIRST_RETRY_MS;

  // `page` gives owner, desk, queueUrl() and loadedItems(). It hears onChange and onRefused, and
  // onQueue and onSaved of its own desk.
  constructor(outbox, page) {
    Object.assign(this, { outbox, page });
    const retry = () => this.trouble && this.run();
    addEventListener("online", retry);
    addEventListener("focus", retry);
  }

  async run() {
    if (this.#running) return;
    this.#running = true;
    clearTimeout(this.#timer);
    try {
      while (!this.#token || this.outbox.waiting.length) {
        await (this.#token ? this.#send(this.outbox.waiting[0]) : this.#refresh());
        if (!this.outbox.waiting.length) this.trouble = null;
        this.page.onChange();
      }
      this.#delay = FIRST_RETRY_MS;
    } catch (error) {
      if (!(error instanceof Trouble)) throw error;
      this.#retryLater(error.message);
    } finally {
      this.#running = false;
    }
  }

  #retryLater(trouble) {
    this.trouble = trouble;
    // The next sign-in may be someone else's, and has its own CSRF token.
    this.#token = null;
    this.#timer = setTimeout(() => this.run(), this.#delay);
    this.#delay = Math.min(this.#delay * 2, LAST_RETRY_MS);
    this.page.onChange();
  }

  #loadedItems() {
    return this.page.loadedItems().map((item) => ["have", item]);
  }

  async #refresh() {
    const url = new URL(this.page.queueUrl(), location);
    for (const field of this.#loadedItems()) url.searchParams.append(...field);
    const reply = await ask(url);
    if (reply.owner !== this.page.owner) throw this.#troubleOf(reply);
    this.#token = reply.csrf_token;
    this.page.onQueue(reply);
  }

  async #send(answer) {
    const have = this.#loadedItems().filter(([, item]) => item !== answer.item);
    const body = new URLSearchParams([...answer.fields, ...have, ["csrf_token", this.#token]]);
    const reply = await ask(answer.url, { method: "POST", body });
    if (reply.owner === this.page.owner) {
      this.trouble = null;
      this.outbox.acknowledge(answer, reply.revision);
      this.saved.push(answer);
      if (reply.desk !== this.page.desk) return;
      this.page.onSaved(answer, reply);
      this.page.onQueue(reply);
    } else if (reply.final) {
      this.outbox.refuse(answer, reply.error);
      this.page.onRefused(answer);
      this.#token = null;
    } else {
      throw this.#troubleOf(reply);
    }
  }

  #troubleOf(reply) {
    return new Trouble(reply.signed_out || reply.owner ? "signed-out" : (reply.error ?? "offline"));
  }
}
