// Labels and rulings that the server has not acknowledged.

import { Shelf } from "./shelf.js";

// The field in which a label, or a ruling, says which version of its item it has seen.
export const SEEN_FIELDS = ["replaces", "seen"];

export class Outbox {
  constructor(owner) {
    this.shelf = new Shelf("outbox", owner);
    this.answers = this.shelf.all().sort((a, b) => a.time - b.time);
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
        for (const field of later.fields) if (SEEN_FIELDS.includes(field[0])) field[1] = revision;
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
    this.shelf.remove(answer.id);
  }

  #store(answer) {
    this.shelf.put(answer.id, answer);
  }
}
