// Steps through a passage and plays from a word. The server draws the passage, and sends another when asked.
const viewers = new WeakMap();
const LEAD_IN = 0.15; // seconds, as vendors' word times tend to be a little late

export default function ({ data, parentElement: root, setTriggerValue }) {
  const find = (selector) => root.querySelector(selector);
  const audio = () => document.querySelector("audio");
  const passage = find(".passage");
  const overview = find(".overview");
  const state = viewers.get(root) ?? {};
  viewers.set(root, state);

  // The server has escaped all transcript text.
  if (state.overview !== data.overview) overview.innerHTML = state.overview = data.overview;
  if (state.passage !== data.passage) passage.innerHTML = state.passage = data.passage;
  if (state.turn !== data.turn) {
    Object.assign(state, { turn: data.turn, focus: data.focus });
    passage.scrollTop = 0;
  }
  const cells = [...passage.querySelectorAll(".wl-column")];
  const columnOf = (cell) => Number(cell?.dataset.column ?? 0);
  const lastOf = (cell) => Number(cell?.dataset.last ?? 0); // "$315" is two words in one cell
  const cellAt = (column) => cells.find((cell) => column !== null && columnOf(cell) <= column && column <= lastOf(cell));
  const next = () => data.stops.find((stop) => stop > (state.focus ?? columnOf(cells[0]) - 1));
  const previous = () => data.stops.findLast((stop) => stop < (state.focus ?? columnOf(cells[0])));

  function highlight(name, cell) {
    passage.querySelector(`.${name}`)?.classList.remove(name);
    cell?.classList.add(name);
    if (!cell) return;
    const [inner, outer] = [cell.getBoundingClientRect(), passage.getBoundingClientRect()];
    if (inner.top < outer.top || inner.bottom > Math.min(outer.bottom, innerHeight)) {
      passage.scrollTop += inner.top - outer.top - 36;
    }
  }

  function draw() {
    highlight("focus", cellAt(state.focus));
    const [index, total] = [data.stops.indexOf(state.focus), data.stops.length];
    const [one, many] = data.noun === "match" ? ["Match", "matches"] : ["Error", "places with an error"];
    find(".status").textContent =
      index >= 0
        ? `${one} ${(index + 1).toLocaleString("en")} of ${total.toLocaleString("en")}`
        : `${total.toLocaleString("en")} ${total === 1 ? data.noun : many}`;
    find(".next").disabled = next() === undefined;
    find(".previous").disabled = previous() === undefined;
  }

  function go(column) {
    if (column === undefined || column === null) return;
    state.focus = column;
    if (!cellAt(column)) return setTriggerValue("moved", { column });
    draw();
    cellAt(column).scrollIntoView({ block: "nearest" });
  }

  function play(cell) {
    const player = audio();
    if (!player || !cell?.dataset.time) return;
    player.currentTime = Math.max(Number(cell.dataset.time) - LEAD_IN, 0);
    player.ontimeupdate = () => {
      const spoken = cells.findLast((other) => Number(other.dataset.time) <= player.currentTime + LEAD_IN);
      highlight("playing", player.paused ? undefined : spoken);
    };
    player.play();
  }

  find(".next").textContent = `Next ${data.noun} ›`;
  find(".previous").textContent = `‹ Previous ${data.noun}`;
  find(".next").onclick = () => go(next());
  find(".previous").onclick = () => go(previous());
  for (const name of ["earlier", "later"]) {
    find(`.${name}`).disabled = data[name] === null;
    find(`.${name}`).onclick = () => go(data[name]);
  }
  find(".speaker-key").hidden = !passage.querySelector(".speaker");
  const isWhole = data.earlier === null && data.later === null;
  find(".parts").hidden = isWhole;
  find(".part").textContent = data.part;
  overview.style.setProperty("--window", isWhole ? "none" : "block");
  overview.style.setProperty("--before", `${(100 * columnOf(cells[0])) / data.size}%`);
  overview.style.setProperty("--after", `${100 - (100 * (lastOf(cells.at(-1)) + 1)) / data.size}%`);

  const isPlayable = data.has_audio && cells.some((cell) => cell.dataset.time);
  passage.classList.toggle("playable", isPlayable);
  find(".hint").textContent =
    "Step with the ← and → keys." + (isPlayable ? " Click a word, or press Enter, to hear it." : "");

  overview.onclick = (event) => {
    const box = event.target.closest(".strip")?.getBoundingClientRect();
    if (box) go(Math.min(Math.floor(((event.clientX - box.left) / box.width) * data.size), data.size - 1));
  };
  passage.onclick = (event) => {
    const cell = event.target.closest(".wl-column");
    if (cell) go(columnOf(cell));
    play(cell);
  };

  document.removeEventListener("keydown", state.onKey);
  state.onKey = (event) => {
    const target = event.composedPath()[0];
    const isOwnedElsewhere = target.closest?.("input, textarea, audio, [role=radio], [role=radiogroup]");
    if (isOwnedElsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "ArrowRight" || event.key === "n") go(next());
    else if (event.key === "ArrowLeft" || event.key === "p") go(previous());
    else if (event.key === "Enter" && !target.closest?.("button, a")) play(cellAt(state.focus));
  };
  document.addEventListener("keydown", state.onKey);
  draw();
  return () => document.removeEventListener("keydown", state.onKey);
}
