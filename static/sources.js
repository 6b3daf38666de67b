// Dropping files, and pointing to evidence by selecting it.
"use strict";

const chosenFiles = new WeakMap(); // by drop zone: [{file, secret}]

// Files add up over several drops, and each can be removed or put off the record.
function choose(zone, files) {
  const chosen = [...(chosenFiles.get(zone) ?? []), ...[...files].map((file) => ({ file, secret: false }))];
  const transfer = new DataTransfer();
  for (const { file } of chosen) transfer.items.add(file);
  chosenFiles.set(zone, chosen);
  zone.querySelector("[type=file]").files = transfer.files;
  zone.querySelector(".chosen").replaceChildren(...chosen.map((item, position) => fileRow(zone, item, position)));
}

function fileRow(zone, item, position) {
  const make = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };
  const secret = make("input", { type: "checkbox", name: "secret_files", value: position, checked: item.secret });
  secret.addEventListener("change", () => (item.secret = secret.checked));
  const remove = make("button", { type: "button", className: "quiet small", ariaLabel: `Remove ${item.file.name}` }, "×");
  remove.addEventListener("click", () => {
    chosenFiles.get(zone).splice(position, 1);
    choose(zone, []);
    zone.querySelector("[type=file]").focus();
  });
  return make("li", {}, make("span", {}, item.file.name), make("label", { className: "tick" }, secret, "Off the record"), remove);
}

for (const name of ["change", "cancel"]) {
  document.addEventListener(name, ({ target }) => {
    const zone = target.closest("[data-drop]");
    if (zone && target.type === "file") choose(zone, name === "change" ? target.files : []);
  });
}

// A file dropped beside the zone goes in too: the browser would leave the page to show it.
for (const name of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(name, (event) => {
    const zone = [...document.querySelectorAll("[data-drop]")].find((each) => each.checkVisibility());
    zone?.classList.remove("over");
    if (!event.dataTransfer.types.includes("Files") || event.target.type === "file") return;
    event.preventDefault();
    const draft = event.target.closest("[data-draft-drop]")?.querySelector("[type=file]");
    if (draft) {
      if (name === "drop" && event.dataTransfer.files.length === 1) draft.files = event.dataTransfer.files;
      if (event.dataTransfer.items.length === 1) return; // several files are sources, wherever they land
    }
    if (name === "dragover") zone?.classList.add("over");
    if (name === "drop" && zone) {
      choose(zone, event.dataTransfer.files);
      zone.querySelector("[type=file]").dispatchEvent(new Event("input", { bubbles: true }));
    }
  });
}

document.addEventListener("selectionchange", () => {
  const selection = getSelection();
  const choice = document.querySelector("[data-pointing] [data-selection]");
  if (!choice || selection.isCollapsed) return;
  const range = selection.getRangeAt(0).cloneRange();
  const text = range.startContainer.parentElement.closest("[data-document]");
  if (!text) return;
  if (!text.contains(range.endContainer)) range.setEnd(text, text.childNodes.length);
  const lead = new Range();
  lead.setStart(text, 0);
  lead.setEnd(range.startContainer, range.startOffset);
  const length = (part) => [...part.toString()].length; // in characters, as the server counts
  const start = Number(text.dataset.start) + length(lead);
  const passage = `${text.dataset.document}:${start}:${start + length(range)}`;
  Object.assign(choice.querySelector("input"), { value: passage, checked: true });
  choice.querySelector("q").textContent = range.toString().slice(0, 200);
  // Showing the choice moves the text, so wait until the pointer has let go of it.
  const show = () => {
    choice.hidden = false;
    revealConfirmation();
  };
  if (text.matches(":active")) document.addEventListener("pointerup", show, { once: true });
  else show();
});

document.addEventListener("change", ({ target }) => target.name === "passage" && revealConfirmation());

// The button sticks to the foot of the panel, which may itself be below the window's edge.
function revealConfirmation() {
  const hidden = document.querySelector(".confirm").getBoundingClientRect().bottom - innerHeight;
  if (hidden > 0) scrollBy(0, hidden + 12);
}

document.querySelector(".document mark")?.scrollIntoView({ block: "center" });
