"""The games behind a contest's board. Callers check the embargo first."""

from app.contests.queries import find_result, listed_results
from app.contests.rows import Result
from app.db.transaction import Transaction
from app.errors import NotFoundError
from app.games.queries import find_rows, get_game, read_log
from app.games.rows import StoredGame
from app.games.schemas import LogEntry, RankedGame
from app.paging import cut_page, decode_cursor
from app.players.queries import find_players
from app.players.schemas import PlayerBadge
from app.schemas import Page
from klondike_engine.messages import Message


def ranked_games(
    tx: Transaction, contest_id: str, after_player_id: str, limit: int
) -> list[tuple[Result, RankedGame | None]]:
    """In the order of the players' ids. A deleted player's result has no game."""
    results = listed_results(tx, contest_id, after_player_id, limit)
    rows = find_rows(tx, [result.game_id for result in results if result.game_id])
    players = find_players(tx, [result.player_id for result in results])

    def game_of(result: Result) -> RankedGame | None:
        row = rows.get(result.game_id or "")
        return row and RankedGame(
            player=PlayerBadge.of(players[result.player_id]),
            status=row.status,
            finish_number=result.finish_number,
            elapsed_ms=row.clock_ms,
            moves=[LogEntry(**entry._asdict()) for entry in read_log(tx, row)],
        )

    return [(result, game_of(result)) for result in results]


def read_ranked_games(tx: Transaction, contest_id: str, limit: int, cursor: str | None) -> Page[RankedGame]:
    after = decode_cursor(cursor, rb"\w+")[0].decode() if cursor else ""
    fetched = ranked_games(tx, contest_id, after, limit + 1)
    page, next_cursor = cut_page(fetched, limit, lambda ranked: ranked[0].player_id.encode())
    return Page(items=[game for _, game in page if game], next_cursor=next_cursor)


def get_ranked_game(tx: Transaction, contest_id: str, player_id: str) -> StoredGame:
    result = find_result(tx, contest_id, player_id)
    if result is None or result.league is None or result.game_id is None:
        raise NotFoundError(Message("That player has no game on this board."))
    return get_game(tx, result.game_id, player_id)
