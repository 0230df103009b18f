// What was typed or chosen on a screen and has not gone into an answer yet.

import { Shelf } from "./shelf.js";

function controlsOf(screen) {
  return [...screen.querySelectorAll(".answer :is(textarea, select, input:not([type=hidden]))")];
}

// A tag is one of several boxes with one name. A mark is one box, whose value changes.
function keyOf(control) {
  return control.name === "tags" ? `tags ${control.value}` : control.name;
}

function valueOf(control) {
  return control.type === "checkbox" && !control.checked ? "" : control.value;
}

function valuesOf(screen) {
  return Object.fromEntries(controlsOf(screen).map((control) => [keyOf(control), valueOf(control)]));
}

export class Drafts {
  // Each screen's values as the server or the outbox has them.
  #settled = new WeakMap();

  constructor(owner) {
    this.shelf = new Shelf("draft", owner);
  }

  all() {
    return this.shelf.all();
  }

  changedControls(screen) {
    const settled = this.#settled.get(screen);
    return settled ? controlsOf(screen).filter((control) => valueOf(control) !== settled[keyOf(control)]) : [];
  }

  restore(screen) {
    if (this.#settled.has(screen)) return;
    this.settle(screen);
    const { values } = this.all().find(({ item }) => item === screen.dataset.item) ?? {};
    if (!values) return;
    for (const control of controlsOf(screen)) {
      const value = values[keyOf(control)];
      if (value === undefined) continue;
      if (control.type === "checkbox") control.checked = Boolean(value);
      if (control.type !== "checkbox" || control.matches("[data-mark]")) control.value = value;
    }
    if (controlsOf(screen).length) this.keep(screen);
  }

  keep(screen) {
    if (this.changedControls(screen).length) this.put(this.of(screen));
    else this.discard(screen.dataset.item);
  }

  of(screen) {
    const { item, url } = screen.dataset;
    return { item, url, values: valuesOf(screen) };
  }

  put(draft) {
    this.shelf.put(draft.item, draft);
  }

  settle(screen) {
    this.#settled.set(screen, valuesOf(screen));
  }

  discard(item) {
    this.shelf.remove(item);
  }
}
