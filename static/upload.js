// Shows how much of an upload has been sent. The form works without this.

const form = document.querySelector("#upload");

form?.addEventListener("submit", (event) => {
  event.preventDefault();
  const { archives } = form.elements;
  const [bar, button, notice] = ["progress", "button", ".notice"].map((q) => form.querySelector(q));
  const show = (sending, refusal = "") => {
    bar.hidden = !sending;
    button.disabled = sending;
    notice.textContent = refusal;
    notice.hidden = !refusal;
    archives.setAttribute("aria-invalid", String(Boolean(refusal)));
  };
  const tooLarge = "That is more than the server takes at a time. Send fewer archives.";
  if ([...archives.files].reduce((sum, file) => sum + file.size, 0) > Number(form.dataset.limit)) {
    show(false, tooLarge);
    return;
  }
  const request = new XMLHttpRequest();
  request.open("POST", form.action);
  request.responseType = "json";
  request.setRequestHeader("Accept", "application/json");
  request.upload.onprogress = ({ loaded, total }) => Object.assign(bar, { max: total, value: loaded });
  request.onloadend = () => {
    const { next, error } = request.response ?? {};
    show(false, request.status === 413 ? tooLarge : next ? "" : (error ?? "The upload broke off. Try again."));
    if (next) location.assign(next);
  };
  show(true);
  request.send(new FormData(form));
});
