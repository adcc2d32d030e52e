/** The API's replies about players, boards, groups and races. */

import type { Game, Rules } from "../table/types.js";

export interface Player {
  id: string;
  name: string;
  guest: boolean;
  bot: boolean;
}

export interface Profile extends Player {
  banned: boolean;
  created_at: string;
}

export interface Token {
  id: string;
  label: string | null;
  created_at: string;
}

export interface Page<Item> {
  items: Item[];
  next_cursor: string | null;
}

export interface Daily {
  date: string;
  rules: string;
  commitment: string;
  opens_at: string;
  closes_at: string;
  seed: string | null;
  grade: { label: string; win_rate: number } | null;
  game_id: string | null;
}

export interface Place {
  rank: number;
  player: Player;
}

export interface Ranked<Row extends Place> extends Page<Row> {
  total: number;
  me: Row | null;
  percentile: number | null;
  around: Row[];
}

export interface Result extends Place {
  won: boolean;
  cards: number;
  score: number;
  moves: number;
  elapsed_ms: number;
}

export interface Bin {
  value: number;
  results: number;
}

export interface Leaderboard extends Ranked<Result> {
  histogram: { cards: Bin[]; minutes: Bin[] };
}

export interface Standing extends Place {
  points: number;
  played: number;
  won: number;
  elapsed_ms: number;
}

export interface RuleSetRecord {
  rules: Rules;
  category: string;
  played: number;
  won: number;
  win_rate: number;
  best_time_ms: number | null;
  best_score: number | null;
}

export interface VegasBalance {
  games: number;
  balance: number;
  history: { at: string; balance: number }[];
}

export interface PlayerRecord {
  rule_sets: RuleSetRecord[];
  streak: { current: number; longest: number };
  vegas: VegasBalance;
}

/** `won` and `cards` are null while the game is being played. */
export interface Attempt {
  date: string;
  rules: string;
  won: boolean | null;
  cards: number | null;
}

export interface PastGame extends Game {
  created_at: string;
}

export interface GroupSummary {
  id: string;
  name: string;
  owner_id: string;
  size: number;
}

export interface Group extends GroupSummary {
  invite: string;
  members: Player[];
}

export interface Racer {
  player: Player;
  cards: number;
  moves: number;
  status: string | null;
  elapsed_ms: number | null;
  rank: number | null;
}

export interface Race {
  id: string;
  status: string;
  rules: Rules;
  cards_to_win: number;
  host_id: string | null;
  host_away: boolean;
  starts_at: string | null;
  ends_at: string | null;
  racers: Racer[];
  winner_id: string | null;
  rematch_id: string | null;
  game_id: string | null;
}
