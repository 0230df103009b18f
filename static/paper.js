// Opens a claim's card beside the paper without the jump that following its link would cause.

function openCard(view, card) {
  for (const open of view.querySelectorAll(".is-open")) open.classList.remove("is-open");
  for (const link of view.querySelectorAll("[aria-current]")) link.removeAttribute("aria-current");
  view.classList.add("is-scripted");
  if (!card) return;
  card.classList.add("is-open");
  card.parentElement.scrollTop = 0;
  card.focus({ preventScroll: true });
  document.getElementById(`at-${card.id}`)?.setAttribute("aria-current", "true");
}

let opener = null;

document.addEventListener("click", (event) => {
  const link = event.target.closest(".checked :is(.claim-link, [data-list], [data-in-paper])");
  if (!link) return;
  event.preventDefault();
  const view = link.closest(".checked");
  const target = document.getElementById(link.hash.slice(1));
  if ("list" in link.dataset) {
    openCard(view, null);
    opener?.focus();
  } else if ("inPaper" in link.dataset) {
    target?.focus();
  } else {
    opener = link;
    openCard(view, target);
    if (!link.id) document.getElementById(`at-${target.id}`)?.scrollIntoView();
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") event.target.closest(".claim-card")?.querySelector("[data-list]").click();
});
