// Keyboard shortcuts. A control declares its key in aria-keyshortcuts, and the key works it.

const OFF = "whichrun-keys-off";

// Digits go by position and letters by name, falling back to position on a non-Latin layout.
function shortcutOf({ key, code, shiftKey }) {
  if (key === "/" || key === "?") return key;
  if (/^Digit\d$/.test(code)) return code.at(-1);
  if (/^[a-z\d]$/i.test(key)) return key.toUpperCase();
  if (/^Key[A-Z]$/.test(code)) return code.at(-1);
  if (code === "Slash") return shiftKey ? "?" : "/";
  return key;
}

function isTyping(element) {
  return element.matches("textarea, input[type=search], input[type=text]");
}

function leaveField() {
  document.querySelector("main").focus({ preventScroll: true });
}

function changed(control) {
  control.dispatchEvent(new Event("input", { bubbles: true }));
}

function work(controls) {
  const [control] = controls;
  if (control.type === "radio") {
    const next = controls.findIndex((radio) => radio.checked) + 1;
    controls.forEach((radio, index) => (radio.checked = index === next));
    controls[next]?.scrollIntoView({ block: "nearest" });
    changed(controls[next] ?? control);
  } else if (control.matches("select")) {
    control.selectedIndex = (control.selectedIndex + 1) % control.length;
    changed(control);
  } else if (isTyping(control)) {
    control.focus();
    if (control.matches("input")) control.select();
  } else {
    control.click();
    if (control.matches("summary")) control.scrollIntoView({ block: "center" });
  }
}

function whileTyping(event) {
  const breaksLine = event.shiftKey && event.target.matches("textarea");
  const ends = event.key === "Enter" && !breaksLine && event.target.closest(".answer");
  if (event.key === "Escape" || ends) {
    event.preventDefault();
    leaveField();
  }
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (isTyping(event.target)) return whileTyping(event);
  const shortcut = shortcutOf(event);
  if (shortcut.length === 1 && keysAreOff()) return;
  if (shortcut === "Enter" && event.target.matches("a, button, summary")) return;
  // Left to the browser, Enter on a tick box would press the form's first button.
  if (shortcut === "Enter" && event.target.matches("input")) event.preventDefault();
  const scope = document.querySelector("dialog[open]") ?? document.querySelector("main");
  const controls = [...scope.querySelectorAll("[aria-keyshortcuts]")].filter(
    (control) =>
      control.getAttribute("aria-keyshortcuts").split(" ").includes(shortcut) &&
      control.getClientRects().length,
  );
  if (!controls.length) return;
  event.preventDefault();
  // A key that is held down must not label the items that follow.
  if (!event.repeat) work(controls);
}

function keysAreOff() {
  return document.getElementById("keys-off")?.checked;
}

// Speech input and some screen readers type single keys, so people can turn them off.
function rememberKeySwitch() {
  const box = document.getElementById("keys-off");
  if (!box) return;
  try {
    box.checked = localStorage.getItem(OFF) === "true";
    box.addEventListener("change", () => localStorage.setItem(OFF, box.checked));
  } catch {
    // With storage blocked, the choice lasts for this page.
  }
}

document.addEventListener("keydown", onKey);
rememberKeySwitch();
