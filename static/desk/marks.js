// The marked source and correct entry. The form holds them, so that they outlast the view in which
// they were marked; the buttons beside entries and lines only reflect it.

const NUMBER = /-?\d+(\.\d+)?(e[+-]?\d+)?/gi;

export function showMarks(screen) {
  for (const mark of screen.querySelectorAll("[data-mark]")) {
    mark.parentElement.hidden = !mark.checked;
    mark.parentElement.lastElementChild.textContent = mark.value;
    for (const pick of screen.querySelectorAll(`.picks [name=${mark.name}]`)) {
      const checked = mark.checked && pick.value === mark.value && !pick.closest("[hidden]");
      if (pick.checked !== checked) pick.checked = checked;
    }
  }
}

function takePick(screen, pick) {
  const mark = screen.querySelector(`[data-mark][name=${pick.name}]`);
  const numbersBefore = mark.value.match(NUMBER) ?? [];
  Object.assign(mark, { checked: pick.checked, value: pick.checked ? pick.value : "" });
  if (pick.name !== "correct_entry") return;
  const field = screen.querySelector("[name=correct_value]");
  // A value that came with the mark follows it. One that was typed stays.
  if (!field.value || numbersBefore.includes(field.value)) field.value = pick.checked ? pick.dataset.value : "";
  // A line with several numbers does not say which is meant.
  if (pick.checked && !pick.dataset.value && pick.closest(".file-lines")) field.focus();
}

document.addEventListener("input", ({ target }) => {
  const screen = target.closest("#screen");
  if (target.matches(".picks input")) takePick(screen, target);
  if (target.matches(".picks input, [data-mark]")) showMarks(screen);
});
