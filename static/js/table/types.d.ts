/** The table's own picture of a game. */

import type { RuleTables } from "../lib/api-types.js";

export type { GameView, TableView } from "../lib/api-types.js";

export type Card = string;
/** Null is a card whose face the player has not seen. */
export type Slot = Card | null;
export type Move = string;
/** What goes on what under one rule set, from `GET /rules/tables`. */
export type Lookup = RuleTables;
/** Rules as `POST /games` takes them: a preset's id, or that and the fields to change. */
export type RulesChoice = string | Record<string, unknown>;

/** Bottom card first, the stock too. A null in `up` is a card that is turning, and waits for its face. */
export interface Pile {
  down: Slot[];
  up: Slot[];
}

/** Piles by id: `stock`, `waste`, `r1`.., `f1`.., `t1`... */
export interface Position {
  lookup: Lookup;
  piles: Record<string, Pile>;
  pass: number;
  baseRank: number | null;
  /** Standard scoring's total, before undos and time. */
  points: number;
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
  /** These two are as they were before the move. */
  baseRank: number | null;
  points: number;
  /** Auto-play made it. */
  isAutomatic?: boolean;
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
