// Keeps a page fresh. Everything else works without it.
"use strict";

let shown = document.body.outerHTML;
let tag = "";
let held = null; // a newer page, which waits while the reader is busy with this one
let timer = 0;
let asking = null; // the request that is under way

const box = (page = document) => page.getElementById("orders");
const isTyping = () => box() && box().value !== box().defaultValue;
const isReading = () => document.querySelector(".sheet:target") || String(getSelection());

function show(page) {
  const old = box(), typed = isTyping(), focused = old && document.activeElement === old;
  shown = page.body.outerHTML;
  held = null;
  if (typed && box(page)) box(page).value = old.value;
  // They have been signed out, but their words stay.
  else if (typed) page.querySelector(".now").append(old.form);
  // A finger may be on its way to where another button was.
  const buttons = page.getElementById("buttons");
  if (buttons) {
    buttons.inert = true;
    setTimeout(() => (buttons.inert = false), 1000);
  }
  document.title = page.title;
  document.body.replaceWith(page.body);
  if (focused) box()?.focus({ preventScroll: true });
}

// Orders answer the position that their writer saw, so it never changes under a pen.
function offer() {
  if (document.querySelector(".fresh")) return;
  const button = document.createElement("button");
  button.className = "fresh solid";
  button.textContent = "The table has changed. Show it, and keep my words";
  // What is held may be seconds old, and the table may have changed again.
  button.onclick = () => refresh({ tapped: true });
  document.body.append(button);
}

async function refresh({ tapped = false } = {}) {
  clearTimeout(timer);
  asking?.abort();
  asking = new AbortController();
  const signal = asking.signal;
  try {
    if (!document.hidden) {
      const headers = tag ? { "If-None-Match": tag } : {};
      const answer = await fetch(location.href, { headers, signal, cache: "no-store" });
      if (answer.status === 200) {
        const page = new DOMParser().parseFromString(await answer.text(), "text/html");
        tag = answer.headers.get("ETag");
        held = page.body.outerHTML === shown ? null : page;
      }
    }
  } catch {
    // The network is away. The next look may do better.
  }
  if (signal.aborted) return; // a later look has taken over
  if (!held) document.querySelector(".fresh")?.remove();
  else if (tapped) show(held);
  else if (isTyping()) offer();
  else if (!isReading()) show(held);
  timer = setTimeout(refresh, document.body.dataset.live === "waiting" ? 1000 : 5000);
}

if (document.body.dataset.live) {
  timer = setTimeout(refresh, 1000);
  document.addEventListener("visibilitychange", () => refresh());
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && document.querySelector(".sheet:target")) location.replace("#closed");
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.target.form?.requestSubmit();
});
