// The data that Python sends. frames.py and library.py describe the fields.

type Cell = [row: number, column: number];

type Wave = {
  type: "wave";
  board: string;
  number: number;
  points: number;
  popped: Cell[];
  cracked: Cell[];
  revealed: [Cell, number][];
  fell: [from: Cell, to: Cell][];
};

type TurnEvent =
  | Wave
  | { type: "landing"; cell: Cell; disc: number }
  | { type: "rise"; level: number }
  | { type: "bonus"; kind: "level" | "clear"; points: number };

type Frame = {
  drop: number;
  board: string;
  hand: number | null;
  score: number;
  level: number;
  left: number;
  level_drops: number;
  caption: string;
  event: TurnEvent | null;
  lines: [Cell, Cell][];
};

type Film = { frames: Frame[]; ending: string };
