// Opens a claim's card beside the paper without the jump that following its link would cause, and
// steps through the list of findings with N and P.

function openCard(view, card) {
  for (const open of view.querySelectorAll(".is-open")) open.classList.remove("is-open");
  for (const link of view.querySelectorAll("[aria-current]")) link.removeAttribute("aria-current");
  view.classList.add("is-scripted");
  if (!card) return;
  card.classList.add("is-open");
  card.parentElement.scrollTop = 0;
  card.focus({ preventScroll: true });
  for (const link of view.querySelectorAll(`.paper [href="#${card.id}"]`)) link.setAttribute("aria-current", "true");
}

let opener = null;
let finding = null;

function move(by) {
  // In a batch, only the papers that are unfolded.
  const steps = [...document.querySelectorAll("[data-step]")].filter((step) => !step.closest("details:not([open])"));
  const at = steps.indexOf(finding);
  steps.at(at < 0 ? Math.min(by, 0) : (at + by) % steps.length)?.click();
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-move]");
  if (button) return move(Number(button.dataset.move));
  const link = event.target.closest(".checked-paper :is(.claim-link, [data-list], [data-in-paper])");
  if (!link) return;
  event.preventDefault();
  const view = link.closest(".checked-paper").querySelector(".checked");
  const target = document.getElementById(link.hash.slice(1));
  if ("list" in link.dataset) {
    openCard(view, null);
    opener?.focus();
  } else if ("inPaper" in link.dataset) {
    target?.focus();
  } else {
    opener = link;
    finding = link.closest(".finding-list > li")?.querySelector("[data-step]") ?? finding;
    openCard(view, target);
    if (!link.closest(".paper")) document.getElementById(`at-${target.id}`)?.scrollIntoView({ block: "center", inline: "nearest" });
    // At the end of a paper, the card would have begun above the window.
    window.scrollBy(0, Math.min(0, target.parentElement.getBoundingClientRect().top - 12));
  }
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("select, textarea, input:not([type=checkbox])")) return;
  if (event.key === "Escape") event.target.closest(".claim-card")?.querySelector("[data-list]").click();
  const by = { n: 1, p: -1 }[event.key.toLowerCase()];
  if (by) move(by);
});

for (const keys of document.querySelectorAll(".finding-keys")) keys.hidden = false;
