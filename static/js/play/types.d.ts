/** The table's one state. */

import type { ApiError } from "../lib/api.js";
import type { Contest } from "../lib/contest.js";
import type { Queue } from "../lib/outbox.js";
import type { GameView, History, Lookup, Move, Position, RulesChoice, Slot, Spot, Step } from "../table/types.js";

/** A game as this browser knows it. */
export interface Copy {
  /** Where it is stored. Null if the browser would not store it. */
  key: string | null;
  /** The game as the server last confirmed it, or as the browser dealt it. */
  game: GameView;
  /** When that was, by the device's clock. */
  receivedAt: number;
  /** The moves that stand behind `game`, as far back as this browser knows them. */
  steps: Step[];
  /** The moves made since, in any tab, which the server has not confirmed. */
  unsent: Unsent[];
}

export interface Unsent {
  /** An offline game's last may be `RESIGN`. */
  move: Move;
  isAutomatic?: boolean;
  /** What it did, if the browser could tell. */
  step?: Step;
  /** The playing time, in an offline game. */
  elapsedMs?: number;
}

/** Moves that a table showed and that the server will never have. */
export interface Loss {
  gameId: string;
  cause: "elsewhere" | "ended" | "refused";
}

/** Everything about one game at the table. Change it only through `update`. */
export interface State extends Copy {
  /** Aborted when the game leaves the table, which ends its listeners, timers, requests and dialogs. */
  readonly signal: AbortSignal;
  readonly lookup: Lookup;
  /** Of its rules. */
  readonly name: string;
  readonly queue: Queue;
  /** Null for a casual game. */
  readonly contest: Contest | null;

  // Written by queue.js, as are the fields of `Copy`.

  /** The copy's `game`. */
  confirmed: GameView;
  /** The same, except that the browser judges an offline game itself, unsent moves included. */
  game: GameView;
  /** When `game` was true, by `performance.now()`. */
  confirmedAt: number;
  /** The position after the unsent moves. It is not `isCertain` while only the server can work one of them out. */
  shown: History & { isCertain: boolean; canFinish: boolean };
  isSending: boolean;
  /** Why the unsent moves are not getting through. */
  delay: ApiError | null;
  /** The latest loss in this browser, until the player has dismissed it. */
  loss: Loss | null;

  // Written by pause.js and presence.js.

  /** Where the player last paused, as `placeOf` gives it. */
  pausedAt: string | null;
  /** When an offline game's clock stopped, by `performance.now()`. */
  stoppedAt: number | null;

  // Written by moves.js.

  /** What the player did while an earlier input waited for a card's face. */
  inputs: Input[];
  /** This tab's latest move, the version that it led to, and the words that announce it. */
  lastMove: { move: Move; version: number; words: string } | null;
  /** What Redo would play, last first. It holds only while `lastMove` is the game's latest. */
  undone: Move[];

  // Written by hand.js and cursor.js.

  /** The cards that the player has picked up: the lowest of them, and its place. */
  held: (Spot & { card: Slot }) | null;
  /** The keyboard's pile, and how many cards lie on the chosen one. */
  cursor: { pile: string; covering: number };

  // Written by requests.js and coach.js.

  /** What the player has asked of the server, besides moves, and is waiting for. */
  request: { name: string; controller: AbortController; isSlow?: boolean } | null;
  /** How this tab last asked to end the game, and at which version. The reply may have been lost. */
  ending: { action: string; version: number } | null;
  /** While the finish plays itself, the position on show, which lags behind `shown`. */
  finishing: Position | null;

  /** What the table is saying. It goes when the position changes. */
  remark: Remark | null;
}

export interface Remark {
  text: string;
  /** With offers or a move it stays; without, it fades. */
  offers?: Offer[];
  /** A move to point out. */
  move?: Move | null;
  /** The cards that it is about. */
  cards?: string[];
  /** It refuses an input. The cards that were refused shake. */
  isRefusal?: boolean;
  spot?: Spot;
}

/** A button or a link in a notice. Null and false are left out. */
export type Offer = ({ label: string; isMain?: boolean } & ({ run: () => unknown } | { href: string })) | null | false;

/** With `awaitsServer`, the server's next reply may lift it. */
export interface Refusal {
  text: string;
  spot?: Spot;
  awaitsServer?: boolean;
}

/** What to do in the position as it stands when the input's turn comes. If it moves, `next` follows at once. */
export type Input = (() => Unsent[] | Refusal | null) & { next?: Input };

/** The body of `POST /games`. */
export interface Deal {
  rules: RulesChoice;
  seed?: string;
  deck?: string;
  pysol?: string;
  greenfelt?: string;
}
