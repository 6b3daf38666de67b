// Requests and swaps. The rule of this file: nothing that a person has typed is ever lost.
"use strict";

const page = document.getElementById("page");
const unsent = new Map(); // forms that have been typed in, by id; they outlive the page around them
let before = {}; // what a swap must put back
let overtaken = null; // an open form whose claim has changed, to be shown again on the fresh claim

const isPoll = (element) => element.hasAttribute("data-poll");
const isAside = (element) => element.hasAttribute("data-aside"); // fills in a part of a form
const isField = (element) => element.matches("input, textarea, select");

document.addEventListener("input", ({ target }) => {
  const form = target.form;
  if (form?.id && form.hasAttribute("hx-post")) unsent.set(form.id, form);
});

addEventListener("beforeunload", (event) => {
  if ([...unsent.values()].some((form) => form.checkVisibility())) event.preventDefault();
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (isPoll(detail.elt)) detail.headers["Desk-Poll"] = "1";
  // Logging in again in another tab changes the token.
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/);
  if (token && detail.verb === "post") detail.parameters.csrfmiddlewaretoken = token[1];
});

document.addEventListener("htmx:beforeRequest", (event) => {
  const { elt, xhr } = event.detail;
  if (isPoll(elt)) {
    if (!overtaken && (document.hidden || inUse(elt.parentElement))) event.preventDefault();
  } else if (!isAside(elt)) {
    page.setAttribute("aria-busy", "true");
    xhr.addEventListener("loadend", () => {
      page.removeAttribute("aria-busy");
      document.dispatchEvent(new Event("desk:idle"));
    });
  }
});

// Somebody is typing, choosing or selecting here, so a poll must wait.
function inUse(region) {
  const focused = document.activeElement;
  const selection = getSelection();
  return (
    (region.contains(focused) && isField(focused)) ||
    region.querySelector(".act:not([hidden])") ||
    (!selection.isCollapsed && region.contains(selection.anchorNode)) ||
    region.matches(":active")
  );
}

document.addEventListener("htmx:beforeOnLoad", ({ detail: { elt, xhr } }) => {
  if (xhr.status >= 400 || isAside(elt)) return;
  unsent.delete(elt.id);
  if (isPoll(elt)) document.getElementById("offline").hidden = true;
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { target, xhr } = detail;
  const source = detail.requestConfig.elt;
  if (!detail.shouldSwap || isAside(source)) return;
  const polled = isPoll(source);
  const reopen = target.contains(overtaken) && xhr.responseText.includes(`id="${overtaken.id}"`) && overtaken.id;
  if (target.contains(overtaken)) overtaken = null;
  const unchanged = xhr.responseText.includes(`data-digest="${target.dataset.digest}"`);
  if (polled && (unchanged || (inUse(target) && !reopen))) {
    detail.shouldSwap = false;
    return;
  }
  before = {
    polled,
    reopen,
    address: xhr.responseURL,
    hadFocus: target.contains(document.activeElement),
    claim: document.getElementById("card")?.dataset.claim,
    scrolled: document.getElementById("panel")?.scrollTop,
    opened: [...target.querySelectorAll("details[id][open]")].map((details) => details.id),
  };
});

document.addEventListener("htmx:afterSettle", ({ target, detail }) => {
  if (target.id === "notices" || isAside(detail.requestConfig.elt)) return;
  for (const [id, form] of unsent) {
    const fresh = document.getElementById(id);
    if (!fresh || fresh === form) continue;
    // It is aimed as the fresh one is, but keeps the version that its text was based on.
    for (const name of ["action", "hx-post"]) form.setAttribute(name, fresh.getAttribute(name));
    for (const field of fresh.querySelectorAll("[type=hidden]:not([name=version])")) {
      form.querySelector(`[name=${field.name}]`)?.setAttribute("value", field.value);
    }
    form.hidden = fresh.hidden;
    fresh.replaceWith(form);
    htmx.process(form);
  }
  for (const id of before.opened) document.getElementById(id)?.setAttribute("open", "");
  const card = document.querySelector("[data-focus]");
  if (before.reopen) {
    toggle(document.getElementById(before.reopen));
  } else if (before.polled) {
    if (card?.dataset.claim === before.claim) document.getElementById("panel")?.scrollTo(0, before.scrolled);
    if (before.hadFocus && document.activeElement === document.body) (card ?? page).focus({ preventScroll: true });
  } else {
    history.replaceState(null, "", before.address);
    (card ?? page).focus({ preventScroll: true });
    showClaim();
  }
});

function showClaim() {
  const panel = document.getElementById("panel");
  if (!panel) return;
  const beside = getComputedStyle(panel).position === "sticky";
  if (!beside) return document.querySelector("[data-focus]")?.scrollIntoView({ block: "nearest" });
  const claim = document.querySelector(".claim[aria-current]");
  const { top, bottom } = claim?.getBoundingClientRect() ?? {};
  if (top < 40 || bottom > innerHeight - 80) claim.scrollIntoView({ block: "center" });
}

// A failure only adds a message to the form that it came from.
function failed({ detail: { elt, xhr } }) {
  if (isPoll(elt)) {
    document.getElementById("offline").hidden = false;
    return;
  }
  const place = elt.closest("form") ?? document.getElementById("notices");
  place.querySelector(".problem")?.remove();
  const problem = Object.assign(document.createElement("div"), { className: "problem", role: "alert" });
  if (xhr.getResponseHeader("Desk-Problem")) problem.innerHTML = xhr.responseText;
  else if (xhr.status === 413) problem.textContent = "That is too much to send at once. Add fewer files at a time.";
  else problem.textContent = "The Desk did not answer. What you typed is still here: try again.";
  place.append(problem);
  problem.scrollIntoView({ block: "nearest" });
  if (xhr.status === 409 && (overtaken = elt.closest(".act"))) {
    setTimeout(() => htmx.trigger("#review > [data-poll]", "refresh"));
  }
}
document.addEventListener("htmx:responseError", failed);
document.addEventListener("htmx:sendError", failed);

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!target.closest(".menu")) document.querySelector(".menu")?.removeAttribute("open");
  if (!button) return;
  const { opens, dialog, dismiss, clears, print } = button.dataset;
  if (opens) toggle(document.getElementById(opens));
  if (dialog) document.getElementById(dialog).showModal();
  if (clears) document.getElementById(clears).value = "";
  if (dismiss !== undefined) button.closest(".notice").remove();
  if (print !== undefined) window.print();
});

// One action's form is open at a time. Closing one keeps its text.
function toggle(form) {
  const opening = form.hidden;
  for (const other of document.querySelectorAll(".act")) other.hidden = !(opening && other === form);
  for (const button of document.querySelectorAll("[data-opens]")) {
    button.ariaExpanded = opening && button.dataset.opens === form.id;
  }
  if (!opening) return document.querySelector(`[data-opens="${form.id}"]`).focus();
  const chosen = form.querySelector("[name=ground]:checked");
  const field = form.querySelector(chosen ? "textarea" : "input:not([type=hidden]), textarea");
  field.focus();
  if (field.type === "textarea") field.setSelectionRange(field.value.length, field.value.length);
  if (field.type === "search") {
    field.select();
    htmx.trigger(field.form, "opened");
  }
  form.scrollIntoView({ block: "nearest" });
}

showClaim();
