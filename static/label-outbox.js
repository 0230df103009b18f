// Answers that the server has not acknowledged. Each has its own key in localStorage, under its
// owner's, so that tabs do not overwrite each other and nobody sends another person's work.

export class Outbox {
  constructor(owner) {
    this.prefix = `whichrun-outbox:${owner}:`;
    this.durable = true;
    this.answers = this.#stored().sort((a, b) => a.time - b.time);
  }

  get waiting() {
    return this.answers.filter((answer) => !answer.refusal);
  }

  get refused() {
    return this.answers.filter((answer) => answer.refusal);
  }

  holds(item) {
    return this.waiting.some((answer) => answer.item === item);
  }

  add(answer) {
    const time = Math.max(Date.now(), (this.answers.at(-1)?.time ?? 0) + 1);
    const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
    this.answers.push({ ...answer, id, time });
    this.#store(this.answers.at(-1));
  }

  // A change made while the first answer was waiting replaces that answer.
  acknowledge(answer, revision) {
    for (const later of this.waiting) {
      if (revision && later !== answer && later.item === answer.item) {
        later.fields = later.fields.filter(([name]) => name !== "replaces");
        later.fields.push(["replaces", revision]);
        this.#store(later);
      }
    }
    this.remove(answer);
  }

  // A refused answer stays, with its note, until its owner has seen why.
  refuse(answer, refusal) {
    answer.refusal = refusal;
    this.#store(answer);
  }

  remove(answer) {
    this.answers = this.answers.filter((other) => other !== answer);
    this.#withStorage(() => localStorage.removeItem(this.prefix + answer.id));
  }

  #store(answer) {
    this.#withStorage(() => localStorage.setItem(this.prefix + answer.id, JSON.stringify(answer)));
  }

  #stored() {
    const read = () =>
      Object.keys(localStorage)
        .filter((key) => key.startsWith(this.prefix))
        .map((key) => JSON.parse(localStorage.getItem(key)));
    return this.#withStorage(read) ?? [];
  }

  #withStorage(action) {
    try {
      return action();
    } catch {
      this.durable = false;
    }
  }
}
