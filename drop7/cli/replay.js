// Plays a game from its turns' events, and knows none of the rules. Each event draws the board
// that it leaves; motion is laid over that, so stopping at any moment leaves a true picture.

const SIZE = 7, CELL = 40, ABOVE = -1.1;  // ABOVE is the row of the disc in hand
const FALL = 320, POP = 420, REST = 180;  // milliseconds

const part = (id) => document.getElementById(id);
const game = JSON.parse(part("game").textContent);
const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;

// A moment is the game at its start or after an event. `ends` has the last moment of each drop.
const moments = [{ drop: 0, score: 0, level: (game.turns[0] ?? game.end).level, board: game.board }];
const ends = [0];
for (const [index, turn] of game.turns.entries()) {
  for (const event of turn.events) {
    const { score, level } = moments.at(-1);
    moments.push({ level, ...event, drop: index + 1, score: score + (event.points ?? 0) });
  }
  ends.push(moments.length - 1);
}
const LAST = moments.length - 1;

let now = 0;       // the moment on show
let goal = 0;      // the moment to animate up to
let timer = null;  // set while an animation runs

const written = (number) => number.toLocaleString("en");
const scaled = (milliseconds) => milliseconds / part("speed").value;
const place = ([row, column]) => `translate(${(column + 0.5) * CELL}px, ${(row + 0.5) * CELL}px)`;
const digitAt = (board, [row, column]) => board[SIZE * row + column];

function put(layer, shape, cell) {
  const use = document.createElementNS(part(layer).namespaceURI, "use");
  use.setAttribute("href", `#${shape}`);
  use.style.transform = place(cell);
  return part(layer).appendChild(use);
}

function move(element, frames, duration, delay = 0) {
  const timing = { duration: scaled(duration), delay: scaled(delay) };
  if (!calm) element.animate(frames, { ...timing, easing: "ease-in", fill: "backwards" });
}

function slide(disc, from, delay) {
  move(disc, { transform: [place(from), disc.style.transform] }, FALL, delay);
}

function fade(shape, cell, growth, duration) {
  const ghost = put("effects", shape, cell);
  ghost.style.opacity = 0;
  const transform = [place(cell), `${place(cell)} scale(${growth})`];
  move(ghost, { opacity: [1, 1, 0], transform }, duration);
}

// Starts an event's motion, and returns how long that takes. `discs` has the new board's, by cell.
function animate(event, before, discs) {
  switch (event.type) {
    case "landing":
      slide(discs.get(`${event.cell}`).element, [ABOVE, event.cell[1]]);
      return FALL;
    case "wave":
      for (const cell of event.popped) fade(`burst${digitAt(before, cell)}`, cell, 1.25, POP);
      for (const cell of [...event.cracked, ...event.revealed.map(([cell]) => cell)]) {
        fade(`disc${digitAt(before, cell)}`, cell, 1, POP);
      }
      for (const [from, to] of event.fell) slide(discs.get(`${to}`).element, from, POP);
      return POP + (event.fell.length ? FALL : 0);
    case "rise":
      for (const { element, row, column } of discs.values()) slide(element, [row + 1, column]);
      return FALL;
    default:
      return POP;
  }
}

function caption(event) {
  switch (event.type) {
    case "landing": return `${event.disc > 7 ? "gray" : event.disc} in column ${event.cell[1] + 1}`;
    case "wave": return `wave ${event.number}: +${written(event.points)}`;
    case "rise": return `a row rises: level ${written(event.level)}`;
    case "bonus": return `${event.kind} bonus: +${written(event.points)}`;
    default: return "";
  }
}

function draw() {
  const moment = moments[now], discs = new Map();
  for (const layer of ["discs", "hand", "effects"]) part(layer).replaceChildren();
  for (const [index, digit] of [...moment.board].entries()) {
    if (digit === "0") continue;
    const row = Math.floor(index / SIZE), column = index % SIZE;
    discs.set(`${[row, column]}`, { element: put("discs", `disc${digit}`, [row, column]), row, column });
  }

  const settled = now === ends[moment.drop], next = game.turns[moment.drop] ?? game.end;
  if (settled && next.disc) put("hand", `disc${next.disc}`, [ABOVE, next.events?.[0].cell[1] ?? 3]);
  const turn = game.turns[moment.drop - 1];
  const left = settled || moment.level > turn.level ? next.left : turn.left - 1;
  part("score").textContent = written(moment.score);
  part("level").textContent = written(moment.level);
  part("left").textContent = written(left);
  part("drop").textContent = `${written(moment.drop)} / ${written(game.turns.length)}`;
  part("caption").textContent = caption(moment);
  part("caption").hidden = now === LAST;
  part("ending").hidden = now !== LAST;
  part("seek").value = moment.drop;
  return discs;
}

// Animates event after event up to a moment. Pausing is running to the moment on show.
function runTo(moment) {
  goal = moment;
  if (timer === null && now < goal) {
    now += 1;
    const duration = animate(moments[now], moments[now - 1].board, draw());
    timer = setTimeout(() => { timer = null; runTo(goal); }, scaled(duration + REST));
  }
  part("play").textContent = now < goal ? "Pause" : "Play";
}

function jumpTo(drop) {
  clearTimeout(timer);
  timer = null;
  now = ends[Math.max(drop, 0)];
  draw();
  runTo(now);
}

const controls = {
  first: () => jumpTo(0),
  back: () => jumpTo(moments[now].drop - 1),
  play() {
    if (now < goal) return runTo(now);
    if (now === LAST) jumpTo(0);
    runTo(LAST);
  },
  step() {
    const drop = moments[now].drop;
    if (now < ends[drop] && now === goal) return runTo(ends[drop]);  // paused in mid-chain
    jumpTo(drop);
    runTo(ends[drop + 1] ?? LAST);
  },
  last: () => jumpTo(game.turns.length),
};
const keys = { Home: "first", ArrowLeft: "back", " ": "play", ArrowRight: "step", End: "last" };

for (const [id, action] of Object.entries(controls)) part(id).onclick = action;
part("seek").max = game.turns.length;
part("seek").oninput = () => jumpTo(part("seek").valueAsNumber);
document.onkeydown = (press) => {
  const taken = press.key === " " ? "button, select" : "select";  // they use these keys themselves
  if (!keys[press.key] || press.altKey || press.metaKey || press.target.closest(taken)) return;
  press.preventDefault();
  controls[keys[press.key]]();
};

jumpTo(0);
if (!calm) runTo(LAST);
