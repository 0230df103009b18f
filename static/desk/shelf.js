// Records kept in the browser. Each has its own key in localStorage, under its owner's, so that
// tabs do not overwrite each other and nobody gets another person's work.

export class Shelf {
  // False once storage has failed: what it held then lasts only as long as the page.
  durable = true;
  #held = new Map();

  constructor(kind, owner) {
    this.prefix = `whichrun-${kind}:${owner}:`;
  }

  all() {
    const read = () =>
      Object.keys(localStorage)
        .filter((key) => key.startsWith(this.prefix))
        .map((key) => JSON.parse(localStorage.getItem(key)));
    const stored = this.#withStorage(read);
    return this.durable ? stored : [...this.#held.values()];
  }

  put(id, record) {
    this.#held.set(id, record);
    this.#withStorage(() => localStorage.setItem(this.prefix + id, JSON.stringify(record)));
  }

  remove(id) {
    this.#held.delete(id);
    this.#withStorage(() => localStorage.removeItem(this.prefix + id));
  }

  #withStorage(action) {
    try {
      return action();
    } catch {
      this.durable = false;
    }
  }
}
