"""Ranked games as a moderator sees them. Nothing here names a card before the deal's embargo has ended."""

import json
from collections.abc import Sequence
from datetime import date

from app.contests import flags
from app.contests.embargo import open_challenges_on, refuse_before
from app.contests.queries import results_in
from app.contests.rows import Result
from app.db.transaction import Transaction
from app.errors import NotFoundError
from app.games.queries import NO_SUCH_GAME, find_rows, load_cards
from app.games.replays import replay_of_game
from app.games.rows import GameRow
from app.moderation.schemas import Evidence, ModeratedPlayer, ModeratedResult
from app.paging import cut_page, decode_time_cursor, time_key
from app.players.queries import find_players
from app.players.schemas import PlayerBadge
from app.schemas import Page
from klondike_engine.messages import Language

_AT_ONCE = 500


def evidence_of(result: Result) -> list[Evidence]:
    found = [Evidence(kind="too_fast")] if result.flagged else []
    return found + ([Evidence(**json.loads(result.finding))] if result.finding else [])


def _secret_until(tx: Transaction, row: GameRow, moderator_id: str | None) -> int | None:
    """A moderator may be a player too, so they wait for any challenge on the deck that they have not finished."""
    challenges = {} if row.origin == "daily" else open_challenges_on(tx, row.deck)  # a closed daily is public anyway
    finished = {result.contest_id for result in results_in(tx, challenges, moderator_id or "")}
    until = max([row.embargo_until or 0, *(at for contest, at in challenges.items() if contest not in finished)])
    return until if until > tx.now else None


def _views(tx: Transaction, results: Sequence[Result], moderator_id: str | None) -> list[ModeratedResult]:
    evidence = [evidence_of(result) for result in results]
    repeats = [each for found in evidence for each in found if each.other_game]
    games = find_rows(tx, {result.game_id or "" for result in results} | {each.other_game or "" for each in repeats})
    players = find_players(tx, {row.player_id for row in games.values()})
    for repeat in repeats:
        other = games.get(repeat.other_game or "")
        repeat.other_game = other.id if other else None
        repeat.other_player = PlayerBadge.of(players[other.player_id]) if other else None
    return [
        ModeratedResult.model_validate(
            result._asdict()
            | {
                "player": ModeratedPlayer.of(players[row.player_id]),
                "origin": row.origin if row.contest else "challenge",  # its maker's game was a casual one
                "contest": result.contest_id,
                "embargo_until": _secret_until(tx, row, moderator_id),
                "flag": result.flag_state,
                "evidence": found,
            }
        )
        for result, found in zip(results, evidence, strict=True)
        if (row := games.get(result.game_id or ""))
    ]


def read_results(
    tx: Transaction, moderator_id: str, player_id: str | None, limit: int, cursor: str | None
) -> Page[ModeratedResult]:
    """One player's, or with no player the open flags. Newest first."""
    place = decode_time_cursor(cursor), limit + 1
    fetched = flags.open_flags(tx, *place) if player_id is None else flags.newest_results(tx, player_id, *place)
    page, next_cursor = cut_page(fetched, limit, lambda result: time_key(result.finished_at, result.game_id or ""))
    return Page(items=_views(tx, page, moderator_id), next_cursor=next_cursor)


def list_flags(tx: Transaction, since: date) -> list[ModeratedResult]:
    """Open or closed. A bot may be fast and use a solver, even if it declared itself afterwards."""
    results = flags.flagged_results(tx, since)
    batches = (_views(tx, results[start : start + _AT_ONCE], None) for start in range(0, len(results), _AT_ONCE))
    return [view for batch in batches for view in batch if not view.player.bot]


def watch(tx: Transaction, moderator_id: str, game_id: str, language: Language) -> bytes:
    """Only ranked games, and the further tries that they may repeat: a casual one is its player's own affair."""
    row = find_rows(tx, [game_id]).get(game_id)
    if row is None or not (row.contest or row.is_further_try or flags.has_result(tx, row.player_id, game_id)):
        raise NotFoundError(NO_SUCH_GAME)
    refuse_before(_secret_until(tx, row, moderator_id), tx.now)
    return replay_of_game(tx, load_cards(tx, row).require_revealed(), language)
