// Single keys. Whatever on the page carries data-key answers to that key.
"use strict";

const keysOn = document.getElementById("keys-on");
keysOn.checked = localStorage.keys !== "off";
keysOn.addEventListener("change", () => (localStorage.keys = keysOn.checked ? "on" : "off"));

const waiting = []; // moves typed ahead of the page
document.addEventListener("desk:idle", () => waiting.length && press(waiting.shift()));

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.isComposing || document.querySelector("dialog[open]")) return;
  const typing = target.matches("textarea, select, input:not([type=radio], [type=checkbox], [type=file])");
  const withCommand = event.ctrlKey || event.metaKey;

  if (key === "Escape") {
    const open = document.querySelector(".act:not([hidden])");
    document.querySelector(".menu")?.removeAttribute("open");
    if (open) toggle(open);
    else if (typing) target.blur();
  } else if (key === "Enter" && target.matches("textarea")) {
    if (withCommand || (target.hasAttribute("data-enter-submits") && !event.shiftKey)) {
      event.preventDefault();
      target.form.requestSubmit();
    }
  } else if (keysOn.checked && !typing && !withCommand && !event.altKey && key.length === 1) {
    const letter = key.toLowerCase();
    const moves = letter === "j" || letter === "k";
    // A decision is never queued or repeated: it would land on a claim that nobody has read.
    if (page.ariaBusy && moves && !event.repeat) waiting.push(letter);
    if (page.ariaBusy || (event.repeat && !moves)) return;
    // In a form, a stray letter must not act on the claim behind it.
    const form = target.closest(".act");
    if (press(letter, form ?? document)) event.preventDefault();
    // Somebody has begun to write before reaching the box. Space still belongs to the control.
    else if (key !== " " && target.matches("input")) form?.querySelector("textarea")?.focus();
  }
});

function press(key, within = document) {
  const keyed = [...within.querySelectorAll("[data-key]")];
  const element = keyed.find((each) => each.dataset.key === key && (each.checkVisibility() || key === "?"));
  if (!element) return within === document && (key === "j" || key === "k") && moveInList(key === "j" ? 1 : -1);
  if (element.matches("[type=search], [data-focus-only]")) element.focus();
  else element.click();
  if (element.type === "radio") element.form.querySelector("textarea").focus();
  return true;
}

function moveInList(step) {
  const rows = [...document.querySelectorAll("[data-row]")];
  const at = rows.indexOf(document.activeElement);
  rows[at < 0 ? 0 : at + step]?.focus();
  return rows.length > 0;
}
