// Puts the server's updates on the page without disturbing whoever is using it, and runs the clocks.
"use strict";

const stage = document.getElementById("stage");
const have = JSON.parse(stage.dataset.have);
let clockOffset = Number(stage.dataset.now) - Date.now() / 1000;

// What the person has typed, ticked or opened, by id. Untouched controls follow the server.
function touchedIn(root) {
  const touched = [];
  for (const node of root.querySelectorAll("input[id], textarea[id], details[id]")) {
    if (node.matches("details")) touched.push([node.id, "open", node.open]);
    else if (node.checked !== node.defaultChecked) touched.push([node.id, "checked", node.checked]);
    else if (!node.matches("[type=radio], [type=checkbox]") && node.value !== node.defaultValue) {
      touched.push([node.id, "value", node.value]);
    }
  }
  for (const list of root.querySelectorAll("select[id]:not([hx-post])")) touched.push([list.id, "value", list.value]);
  return touched;
}

// What a question covers may still be laid out.
const isShown = (node) => !(node.closest(".uncovered") && stage.querySelector(".around .cover")) && node.getClientRects().length > 0;

// Whether htmx would animate it from its old self.
function hasChanged(node) {
  const old = document.getElementById(node.id);
  return old && htmx.config.attributesToSettle.some((name) => old.getAttribute(name) !== node.getAttribute(name));
}

// Changes only what differs. Nodes are paired by position, and one of the same tag and class is kept.
function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!old.attributes || old.nodeName !== fresh.nodeName || old.classList.value !== fresh.classList.value) return old.replaceWith(fresh);
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  patchChildren(old, fresh);
}

function patchChildren(old, fresh) {
  const [had, wanted] = [[...old.childNodes], [...fresh.childNodes]];
  wanted.forEach((node, index) => (had[index] ? patch(had[index], node) : old.append(node)));
  for (const node of had.slice(wanted.length)) node.remove();
}

// What htmx need not wire up or animate goes in for a fraction of the work.
function putInto(target, html) {
  const byHtmx = () => htmx.swap(target, html, { swapStyle: "innerHTML", swapDelay: 0, settleDelay: 20, focusScroll: false });
  if (/\s(hx-|autofocus)/.test(html) || target.closest("[hx-boost]")) return byHtmx();
  const parsed = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  if ("patch" in target.dataset) patchChildren(target, parsed);
  else if ([...parsed.querySelectorAll("[id]")].some(hasChanged)) byHtmx();
  else target.replaceChildren(parsed);
}

function swapInto(target, html) {
  const touched = touchedIn(target);
  putInto(target, html);
  for (const [id, property, value] of touched) {
    const node = document.getElementById(id);
    if (node) node[property] = value;
  }
}

// Losing or taking the focus makes a browser lay out all that has changed so far, so the one goes first and the other last.
function swapAll(changes) {
  const focused = document.activeElement;
  const caret = [focused.selectionStart, focused.selectionEnd];
  const holdsFocus = ([target]) => target.contains(focused);
  for (const change of [...changes].sort((a, b) => holdsFocus(b) - holdsFocus(a))) swapInto(...change);
  const again = !focused.isConnected && document.getElementById(focused.id);
  if (!again) return;
  again.focus({ preventScroll: true });
  if (typeof caret[0] === "number") again.setSelectionRange(...caret);
}

function applyUpdate(message) {
  if (message.now) clockOffset = message.now - Date.now() / 1000;
  if (!message.hashes) return;
  const swapped = [];
  if (message.stage !== undefined) {
    for (const name of Object.keys(have)) delete have[name];
    swapAll([[stage, message.stage]]);
    swapped.push(stage);
  }
  const parts = Object.entries(message.parts ?? {}).map(([name, html]) => [document.getElementById(`part-${name}`), html]).filter(([part]) => part);
  swapAll(parts);
  swapped.push(...parts.map(([part]) => part));
  Object.assign(have, message.hashes);
  showClocks();
  document.dispatchEvent(new CustomEvent("live:swap", { detail: { swapped } }));
}

function showClocks() {
  for (const clock of stage.querySelectorAll("[data-due]")) {
    const left = Math.max(0, Math.ceil(clock.dataset.due - clockOffset - Date.now() / 1000));
    const reading = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    if (clock.textContent !== reading) clock.textContent = reading;
    clock.toggleAttribute("data-low", left <= 5);
    clock.toggleAttribute("data-expired", !left);
  }
}

showClocks();
setInterval(showClocks, 250);
