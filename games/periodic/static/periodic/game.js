// A move is three taps: a trend lights up its spaces, a space is chosen, and a Go button sends it.
// The server decides what is legal: this only draws what the controls' data- attributes offer.
"use strict";

(() => {
  const one = (selector) => document.querySelector(`.pt ${selector}`);
  const all = (selector) => [...document.querySelectorAll(`.pt ${selector}`)];
  const cell = (space) => one(`[data-space="${space}"]`);
  const symbolOf = (space) => cell(space).querySelector(".pt-symbol").textContent;
  const still = matchMedia("(prefers-reduced-motion: reduce)");
  const FINGER = 22; // pixels: a tap this near to the middle of a lit space chooses it
  const [SQUARE, ROUNDED] = ["m-20-22h40v44h-40z", "m-14-21h28q5 0 5 5v32q0 5-5 5h-28q-5 0-5-5v-32q0-5 5-5z"];
  let chosen = null; // a space
  let nextFamily; // as a class

  function make(tag, attributes, ...children) {
    const drawn = ["svg", "use", "rect"].includes(tag);
    const node = drawn ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    node.append(...children);
    return node;
  }
  const icon = (name) => make("svg", { class: "pt-i", viewBox: "-9 -9 18 18" }, make("use", { href: `#pt-${name}` }));

  const controls = () => one(".pt-controls")?.dataset ?? {};
  const offers = () => JSON.parse(controls().offers ?? "{}");
  const wanted = () => (controls().wanted ?? "").split(" ").map(Number);
  const isNext = (space) => space.classList.contains(nextFamily);
  const course = () => one("[name=pt-trend]:checked"); // a trend, or a pink award's jump

  function waysBy(trend) {
    return all("[data-way]").filter(({ dataset }) => (dataset.way === "jump") === (trend === "jump") && [undefined, trend].includes(dataset.trend));
  }

  function movesBy(input) {
    if (!input) return [];
    if (input.value === "jump") {
      const others = all(`.pt-cell.${input.dataset.family}:not([data-space="${input.dataset.from}"])`);
      return others.map((each) => ({ to: Number(each.dataset.space) }));
    }
    const [near, far] = offers()[input.value];
    const move = (green) => (to) => ({ trend: input.value, to, green });
    return [...near.map(move(false)), ...far.map(move(true))];
  }

  function spaceButton({ to, green }) {
    const space = cell(to);
    const colours = wanted().includes(to) ? one(`[data-goal="${to}"]`).dataset.colours.split(" ") : [];
    const climbs = isNext(space);
    const notes = [...colours.map((colour) => `${colour} goal`), climbs && "your next family", green && "uses your green award"];
    const label = [`${symbolOf(to)}, ${space.dataset.name}`, ...notes.filter(Boolean)].join(", ");
    const badges = [...colours, ...(climbs ? ["scope"] : [])].map(icon);
    const classes = [space.classList[1], colours.length && `goal pt-${colours[0]}`, climbs && "next", green && "far"];
    return make(
      "button",
      { type: "button", translate: "no", class: classes.filter(Boolean).join(" "), "data-to": to, "aria-label": label, title: label },
      make("small", {}, ...(badges.length ? badges : [to])),
      symbolOf(to),
    );
  }

  function light({ to, green }) {
    const place = { x: -19, y: -21, width: 38, height: 42, rx: 6, transform: cell(to).getAttribute("transform") };
    return make("rect", { ...place, class: green ? "far" : "", "data-to": to });
  }

  // Repeats a shape at the centre of each cell. Styling the cells themselves would redraw the whole board.
  function stamp(path, shape, cells) {
    const d = cells.map((each) => `M${each.getAttribute("transform").slice("translate(".length, -1)}${shape}`).join("");
    if (path.getAttribute("d") !== d) path.setAttribute("d", d);
  }

  // It is thin over the goals and the next family, which a player plans by.
  function veil(cells) {
    const goals = all(".pt-mark:not(.done)").map((mark) => mark.dataset.goal);
    const matters = (each) => isNext(each) || goals.includes(each.dataset.space);
    for (const path of all(".pt-veil")) stamp(path, SQUARE, cells.filter((each) => matters(each) === path.matches(".thin")));
  }

  function drawSpaces() {
    const data = controls();
    nextFamily = data.family;
    for (const input of all(".pt-trend input")) {
      input.toggleAttribute("disabled", !waysBy(input.value).length || !offers()[input.value][0].length);
      if (input.disabled) input.checked = false;
    }
    const moves = movesBy(course());
    const lit = new Set(moves.map((move) => move.to));
    stamp(one(".pt-next"), ROUNDED, all(".pt-cell").filter(isNext));
    for (const each of all(".pt-mark")) each.classList.toggle("done", "wanted" in data && !wanted().includes(Number(each.dataset.goal)));
    one(".pt-board").classList.toggle("choosing", moves.length > 0);
    veil(moves.length ? all(".pt-cell").filter((each) => !lit.has(Number(each.dataset.space))) : []);
    one(".pt-lights").replaceChildren(...moves.map(light));
    const worth = (move) => 2 * wanted().includes(move.to) + isNext(cell(move.to));
    moves.sort((a, b) => worth(b) - worth(a) || Boolean(a.green) - Boolean(b.green) || a.to - b.to);
    one(".pt-spaces").replaceChildren(...moves.map(spaceButton));
    choose(chosen);
  }

  function choose(space) {
    const input = course();
    const move = movesBy(input).find(({ to }) => to === space);
    chosen = move ? space : null;
    for (const each of all(".pt-spaces button")) each.setAttribute("aria-pressed", Number(each.dataset.to) === chosen);
    for (const each of all(".pt-lights rect")) each.classList.toggle("chosen", Number(each.dataset.to) === chosen);
    const ways = move ? waysBy(input.value) : [];
    for (const button of all("[data-way]")) button.hidden = !ways.includes(button);
    for (const button of ways) {
      button.dataset.move = JSON.stringify({ kind: button.dataset.way, ...move });
      button.querySelector("b > span").textContent = symbolOf(chosen);
      button.querySelector("[data-gain]")?.replaceChildren(offers()[input.value][2]);
    }
    coach(move);
  }

  // Says what to tap next. On a beginner's first move, it also makes that glow.
  function coach(move) {
    const hint = one(".pt-hint");
    if (!hint) return;
    const { guide, ifGoal, ifNone, ifChosen } = hint.dataset;
    const goals = all(".pt-spaces .goal");
    const then = move?.green ? "That is far enough to use your green award." : move ? ifChosen : goals.length ? ifGoal : course() && ifNone;
    const said = hint.querySelector(".pt-then");
    hint.style.setProperty("min-height", then ? `${hint.offsetHeight}px` : ""); // or the buttons would shift under a finger
    if (said.textContent !== (then ?? "")) said.textContent = then ?? "";
    const next = !guide ? [] : move ? all("[data-way]") : goals.length ? goals.slice(0, 1) : [one(`.pt-trend [value=${guide}]`).parentElement];
    for (const each of all(":is(.pt-trend, .pt-dock button)")) each.classList.toggle("pt-glow", next.includes(each));
  }

  const lastPlaces = [];
  function slideFlasks() {
    all(".pt-flask").forEach((flask) => {
      const { seat } = flask.dataset;
      flask.classList.toggle("mine", controls().seat === seat);
      const { e: x, f: y } = flask.transform.baseVal[0].matrix;
      const [fromX, fromY] = lastPlaces[seat] ?? [x, y];
      lastPlaces[seat] = [x, y];
      if (still.matches || (fromX === x && fromY === y)) return;
      const at = (share, scale) => ({ transform: `translate(${(fromX - x) * share}px, ${(fromY - y) * share}px) scale(${scale})` });
      flask.firstElementChild.animate([at(1, 1), at(0.5, 1.6), at(0, 1)], { duration: 650, easing: "ease-in-out" });
    });
    // Where flasks share a space, a player's own goes on top.
    const mine = one(".pt-flask.mine");
    if (mine && one(`.pt-flask.mine ~ [transform="${mine.getAttribute("transform")}"]`)) mine.parentElement.append(mine);
  }

  // On a phone the list of players is out of sight, so their points are repeated on the board.
  function showRace() {
    const standing = (player) => make("span", {}, player.firstElementChild.cloneNode(true), parseInt(player.lastElementChild.textContent));
    one(".pt-race").replaceChildren(...all(".pt-player").map(standing));
  }

  // A choice lasts as long as its decision. Other updates must not undo it, or take the keyboard away.
  let drawn = [];
  function refresh() {
    if (!one(".pt-lights")) return;
    const sources = [document.querySelector("[data-decision]")?.dataset.decision, one(".pt-controls"), one(".pt-mark")];
    if (sources[0] !== drawn[0]) for (const input of all("[name=pt-trend]:checked")) input.checked = false;
    const isNew = sources.some((source, index) => source !== drawn[index]);
    drawn = sources;
    one(".pt-dock").classList.toggle("due", Boolean(one(".pt-hint.now")));
    one(".pt-dock").classList.toggle("guided", Boolean(one("[data-guide]")));
    showRace();
    slideFlasks();
    if (isNew) drawSpaces();
    else choose(chosen);
    // A move removes the button that made it, so the keyboard goes to the top of the next choice.
    if (isNew && document.activeElement === document.body) one("[data-focus]")?.focus({ preventScroll: true });
  }

  function litNear({ clientX, clientY }) {
    const away = (node) => {
      const { x, y, width, height } = node.getBoundingClientRect();
      return Math.max(Math.abs(x + width / 2 - clientX), Math.abs(y + height / 2 - clientY));
    };
    return all(".pt-lights rect").filter((node) => away(node) <= FINGER).sort((a, b) => away(a) - away(b))[0];
  }

  document.addEventListener("change", ({ target }) => {
    if (target.name !== "pt-trend") return;
    chosen = null;
    drawSpaces();
  });
  document.addEventListener("click", (event) => {
    const { target } = event;
    const space = target.closest(".pt [data-to]") ?? (target.closest(".pt .pt-board") && litNear(event));
    if (space) {
      choose(space.getAttribute("aria-pressed") === "true" ? null : Number(space.dataset.to));
      one(".pt-spaces [aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
      if (!event.detail) one("[data-way]:not([hidden])")?.focus(); // by keyboard
    } else if (target.closest(".pt .pt-cell") && one(".pt-trend :enabled")) {
      // A newcomer's first try is to tap where they want to go.
      toast(course() ? "That trend does not go there. Tap an outlined space, or try another trend." : "First tap a trend, under the board.");
    }
  });
  document.addEventListener("live:swap", refresh);
  refresh();
})();
