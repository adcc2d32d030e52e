"""A profile is made only of results that are on a board, so hiding one, a ban and a deletion need nothing here."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from app.boards.ladder import Ladder
from app.boards.ratings import read_history
from app.contests.queries import find_contests, latest_listed, meetings_of
from app.contests.rows import Result
from app.dailies.streaks import read_streak
from app.db.transaction import Transaction
from app.errors import NotFoundError
from app.games.totals import count_unhidden
from app.matches.arena_lists import results_of
from app.matches.points import orders_in_matches
from app.paging import cut_page, decode_time_cursor, time_key
from app.players.queries import NO_SUCH_PLAYER, Player, get_player
from app.players.schemas import PlayerBadge
from app.profiles.schemas import DailyResult, HeadToHead, Meetings, PlayerProfile, Totals
from app.schemas import Json, Page
from app.trophies.service import read_trophies

RESULTS_AT_FIRST = 10


def get_listed_player(tx: Transaction, player_id: str) -> Player:
    """Someone who is banned or deleted is answered for as someone who never was."""
    if not (player := get_player(tx, player_id)).may_be_shown:
        raise NotFoundError(NO_SUCH_PLAYER)
    return player


def read_profile(tx: Transaction, player_id: str, reader_id: str | None) -> PlayerProfile:
    player, rating = get_listed_player(tx, player_id), read_history(tx, player_id)
    shown: Json = {
        "public": player.public,
        "results": read_results(tx, player_id, RESULTS_AT_FIRST, None),
        "arenas": results_of(tx, player_id),
        "rating": rating.model_dump() if rating.races else None,
        "head_to_head": _head_to_head(tx, reader_id, player_id) if reader_id and reader_id != player_id else None,
    }
    if player.public:
        played, won = count_unhidden(tx, player_id)
        shown |= {"streak": read_streak(tx, player), "totals": Totals(played=played, won=won)}
        shown["trophies"] = [trophy.model_dump() for trophy in read_trophies(tx, player_id)]
    return PlayerProfile(**dict(PlayerBadge.of(player)), **shown)


def read_results(tx: Transaction, player_id: str, limit: int, cursor: str | None) -> Page[DailyResult]:
    fetched = latest_listed(tx, get_listed_player(tx, player_id).id, limit + 1, decode_time_cursor(cursor))
    page, next_cursor = cut_page(fetched, limit, lambda result: time_key(result.finished_at, result.contest_id))
    contests = find_contests(tx, [result.contest_id for result in page])

    def placed(result: Result) -> DailyResult:
        board = result.boards()[0]
        ladder, (date, rules) = Ladder(tx, board.ladder), result.contest_id.split("/")
        place = {"rank": ladder.rank(result.entry(board.by).key), "total": ladder.size()}
        daily = {"date": date, "rules": rules, "closed": contests[result.contest_id].closes_at <= tx.now}
        return DailyResult.model_validate(result._asdict() | place | daily)

    return Page(items=list(map(placed, page)), next_cursor=next_cursor)


def _head_to_head(tx: Transaction, reader_id: str, player_id: str) -> HeadToHead:
    """The reader has a result in each of these contests, and so can see its board."""
    dailies, matches = (meetings_of(tx, reader_id, player_id, dated=dated) for dated in (True, False))
    on_boards = [[result.entry("score").key for result in pair] for pair in dailies]
    return HeadToHead(dailies=_count(on_boards), matches=_count(orders_in_matches(tx, reader_id, matches)))


def _count(pairs: Iterable[Sequence[Any]]) -> Meetings:
    """Each has the reader's place in an order, and the other's."""
    return Meetings(**Counter("won" if own < theirs else "tied" if own == theirs else "lost" for own, theirs in pairs))
