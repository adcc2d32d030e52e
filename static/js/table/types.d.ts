/** The API's replies, and the table's own picture of them. */

export type Card = string;
/** Null is a card whose face the player has not seen. */
export type Slot = Card | null;
export type Move = string;
export type Rules = { preset: string; thoughtful: boolean; scoring: string } & Record<string, unknown>;

/** The cards in a game, or in one frame of a replay. */
export interface View {
  tableau: { down: Slot[]; up: Card[] }[];
  foundations: Card[][];
  stock: Slot[];
  waste: Card[];
  reserves?: Card[][] | null;
  pass: number;
  base_rank: number | null;
  score: number;
}

export interface Game extends View {
  id: string;
  version: number;
  status: string;
  rules: Rules;
  legal_moves: Move[];
  undos: number;
  hints: number;
  elapsed_ms: number;
  paused: boolean;
  stuck: boolean;
  can_finish: boolean;
  seed: string | null;
  deck: string | null;
  origin: string;
  contest: string | null;
  deadline: string | null;
  embargo_until: string | null;
}

export interface Preset {
  id: string;
  name: string;
  family: string;
  description: string;
  rules: Rules;
  adjustable: string[];
}

export interface Catalogue {
  items: Preset[];
  fields: Record<string, unknown[]>;
}

export interface Face {
  suit: number;
  rank: number;
  colour: "red" | "black" | "either";
}

export interface Base {
  starts: Card[];
  fills_space: Card[];
  safe_after: Record<Card, Card[] | undefined>;
}

/** The look-up tables of one rule set. */
export interface Tables {
  piles: number;
  reserves: number;
  draws_to: "waste" | "tableau" | "reserves";
  draw_count: number;
  recycles_below: number;
  passes: number | null;
  recycle_keeps_order: boolean;
  split_runs: boolean;
  take_back: boolean;
  undo: boolean;
  suits: Card[][];
  faces: Record<Card, Face>;
  takes: Record<Card, Card[]>;
  carries: Record<Card, Card[]>;
  next_home: Record<Card, Card>;
  bases: Record<string, Base>;
  safe_from_waste: boolean;
  /** Whether the solver always reaches a verdict, given time. */
  exact: boolean;
  help: string[];
}

/** Bottom card first, the stock too. A null in `up` is a card that is turning, and waits for its face. */
export interface Pile {
  down: Slot[];
  up: Slot[];
}

/** Piles by id: `stock`, `waste`, `r1`.., `f1`.., `t1`... */
export interface Position {
  piles: Record<string, Pile>;
  pass: number;
  baseRank: number | null;
}

/** A face-up card's place: its pile, and its index in `up`. */
export interface Spot {
  pile: string;
  index: number;
}

/** A move that still stands, with what it takes to reverse it. */
export interface Step {
  move: Move;
  from: string;
  /** Where each card went. */
  to: string[];
  /** Whether it uncovered a face-down card. */
  turned?: boolean;
  /** The waste before a recycle that shuffled it. */
  waste?: Slot[];
  baseRank: number | null;
}

/** A position and the steps that led to it, as far back as this browser knows them. */
export interface History {
  position: Position;
  steps: Step[];
}

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}
