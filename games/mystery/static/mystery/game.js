// What the server's HTML cannot do alone: hopping pieces, arrow keys, and the debrief's replay.
(() => {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const one = (selector) => document.querySelector(`.mystery ${selector}`);
  const numbers = (text) => text.split(" ").filter(Boolean);
  const crossed = (cell) => cell.getAttribute("aria-pressed") === "true";
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  let lastHop = "";
  let usingKeys = false;
  let cluesShown = Infinity;

  function hop() {
    const piece = one(".piece[data-trail]");
    const name = piece ? piece.outerHTML : "";
    if (name === lastHop) return;
    lastHop = name;
    if (!piece?.dataset.trail || calm.matches) return;
    const { e: x, f: y } = piece.transform.baseVal[0].matrix;
    const stops = [...numbers(piece.dataset.trail).map((stop) => stop.split(",")), [x, y]];
    const frames = stops.map(([sx, sy]) => ({ transform: `translate(${sx}px, ${sy}px)`, easing: "ease-in-out" }));
    piece.animate(frames, 200 + 150 * stops.length);
  }

  function countSuspects() {
    const cells = all(".mystery [data-mark]");
    const left = cells.filter((cell) => !crossed(cell)).map((cell) => cell.dataset.mark);
    const counter = one(".left");
    if (counter.dataset.left === left.join()) return;
    counter.dataset.left = left.join();
    counter.textContent = left.length === 1 ? counter.dataset.solved : `${left.length} left`;
    counter.classList.toggle("solved", left.length === 1);
    const select = one(".guess select");
    const chosen = select.value;
    const groups = all("optgroup", select);
    for (const cell of cells) {
      groups[Number(crossed(cell))].append(select.querySelector(`[value="${cell.dataset.mark}"]`));
    }
    select.value = left.length === 1 ? left[0] : chosen;
  }

  function crossLine(heading) {
    const cells = all(`.mystery .cell.${heading.dataset.line}`);
    const open = cells.filter((cell) => !crossed(cell));
    for (const cell of open.length ? open : cells) cell.click();
  }

  // The table is one tab stop. An arrow goes to the nearest button that way, in either layout.
  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

  function makeTabStop(button) {
    for (const each of all(".mystery .elements button")) each.tabIndex = each === button ? 0 : -1;
  }

  function neighbour(from, [dx, dy]) {
    const here = from.getBoundingClientRect();
    const distance = (button) => {
      const there = button.getBoundingClientRect();
      const [x, y] = [there.left - here.left, there.top - here.top];
      const ahead = x * dx + y * dy;
      return ahead > 5 ? ahead + 30 * Math.abs(x * dy + y * dx) : Infinity;
    };
    const ahead = all(".mystery .elements button").filter((button) => distance(button) < Infinity);
    return ahead.sort((a, b) => distance(a) - distance(b))[0];
  }

  function describe(cell) {
    const [name, facts] = cell.getAttribute("aria-label").split(":");
    const verbatim = Object.assign(document.createElement("span"), { translate: false, textContent: name });
    one(".readout").replaceChildren(verbatim, `:${facts}`);
  }

  function replay(team, upTo) {
    const steps = all("[data-out]", team);
    const shown = steps.slice(0, upTo ? steps.indexOf(upTo) + 1 : steps.length);
    const out = shown.flatMap((step) => numbers(step.dataset.out));
    const [byClues, byTeam] = all(".mystery .mini");
    for (const step of steps) step.setAttribute("aria-current", step === upTo);
    for (const cell of byClues.children) {
      cell.classList.toggle("gone", out.includes(cell.dataset.element));
      cell.classList.toggle("just", Boolean(upTo) && numbers(upTo.dataset.out).includes(cell.dataset.element));
    }
    for (const cell of byTeam.children) {
      cell.classList.toggle("gone", numbers(team.dataset.crossed).includes(cell.dataset.element));
    }
  }

  function openOwnReplay() {
    const teams = all(".mystery .replay");
    if (!teams.length || teams.some((team) => team.dataset.ready)) return;
    const own = teams[document.querySelector(".mystery").className.match(/me-(\d)/)?.[1] ?? 0];
    own.dataset.ready = own.open = true;
    scrollTo(0, 0); // so that "Play again", above it, stays in view where both fit
    one(".reveal").scrollIntoView({ block: "nearest" });
  }

  // A move removes the control that made it, which would send a keyboard back to the top of the page.
  function keepFocus() {
    if (!usingKeys || document.activeElement !== document.body) return;
    one(":is(.now, .targets) [data-move]")?.focus();
  }

  // A phone has room for the board or for the clues and the table, so a new clue brings those up once the piece has landed.
  function showNewClue() {
    const count = all(".mystery .clues li").length;
    if (count > cluesShown) {
      setTimeout(() => {
        const below = one(".notebook")?.offsetTop > one(".arena")?.offsetTop + one(".arena")?.offsetHeight;
        if (below && !one(".now.mine")) one(".notebook").scrollIntoView({ behavior: calm.matches ? "instant" : "smooth" });
      }, 1200);
    }
    cluesShown = count;
  }

  function refresh() {
    if (!one(".crossing:not([inert])")) return;
    if (!one('.elements [tabindex="0"]')) makeTabStop(one("[data-mark]"));
    hop();
    countSuspects();
    openOwnReplay();
    showNewClue();
    keepFocus();
  }

  const on = (type, selector, handle) =>
    document.addEventListener(
      type,
      (event) => {
        const target = event.target.closest?.(`.mystery ${selector}`);
        if (target) handle(target, event);
      },
      true,
    );

  on("click", "[data-line]", crossLine);
  on("click", "[data-out]", (step) => replay(step.closest(".replay"), step));
  on("toggle", ".replay[open]", (team) => replay(team));
  on("pointerover", "[data-mark]", describe);
  on("focus", "[data-mark]", describe);
  on("focus", ".elements button", makeTabStop);
  on("keydown", ".elements button", (button, event) => {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    neighbour(button, ARROWS[event.key])?.focus();
  });
  addEventListener("keydown", () => (usingKeys = true));
  addEventListener("pointerdown", () => (usingKeys = false));

  document.addEventListener("live:swap", refresh);
  new MutationObserver(refresh).observe(document.body, { subtree: true, attributeFilter: ["aria-pressed"] });
  refresh();
})();
