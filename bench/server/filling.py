"""Writing large boards and long histories straight into a database, as playing them would take hours."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import cycle, islice
from typing import Any

from sqlalchemy import Connection, Table, update

from app.boards import tables as boards
from app.boards.ladder import BUCKET_LIMIT, Entry
from app.boards.service import BoardChanges
from app.boards.standings import Season, Standing, periods_of
from app.clock import DAY, SECOND, date_of
from app.contests.listing import count_result
from app.contests.rows import ORDERS, BoardKey, Contest, Result
from app.contests.tables import contests
from app.contests.tables import results as results_table
from app.dailies.days import DAILY_RULES, Day
from app.dailies.service import store_daily
from app.db.transaction import Transaction
from app.games.store import Deal
from app.games.tables import games
from app.games.tables import moves as moves_table
from app.matches.creation import create_match
from app.matches.schedule import Slot
from app.matches.schemas import NewMatch
from app.matches.service import take_seat
from app.players.tables import players
from app.rulebook.encoding import decode_rules
from app.schemas import Json
from klondike_engine.blind.deals import find_winnable_seed
from klondike_engine.rules.game import Game
from klondike_engine.rules.presets import PRESETS
from klondike_engine.solver.budget import Budget
from klondike_engine.solver.solve import solve

_BUCKET_SIZE = BUCKET_LIMIT * 3 // 4  # halfway between just split and about to split


def made_up_results(day: Day, count: int) -> list[Result]:
    """Four in ten are one identical win and two in ten one identical loss, so ties run to hundreds of thousands.

    Half used an undo.
    """
    chance = random.Random(1)
    results = []
    for number in range(1, count + 1):
        kind = chance.random()
        if kind < 0.6:
            cards, score, moves, elapsed_ms = (52, 650, 120, 180_000) if kind < 0.4 else (0, 0, 0, 5_000)
        else:
            cards, score = min(52, chance.randrange(80)), chance.randrange(0, 745, 5)
            moves, elapsed_ms = chance.randrange(80, 400), chance.randrange(40_000, 900_000)
        figures = (day.opens_at, cards == 52, cards, score, moves, number % 2, elapsed_ms)
        results.append(Result(day.contest_id, f"p{number:015}", f"g{number:015}", *figures, number, league="people"))
    return results


def _load(connection: Connection, table: Table, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    cursor: Any = connection.connection.cursor()
    target = f"{table.name} ({', '.join(columns)})"
    if connection.dialect.name == "sqlite":
        cursor.executemany(f"INSERT INTO {target} VALUES ({', '.join('?' * len(columns))})", rows)
        return
    with cursor.copy(f"COPY {target} FROM STDIN") as copy:
        for row in rows:
            copy.write_row(row)


def _load_ladder(connection: Connection, name: str, unordered: Iterable[Entry]) -> None:
    entries = sorted(unordered)
    _load(connection, boards.ladder_entries, ("ladder", "sort_key", "player_id"), ((name, *entry) for entry in entries))
    buckets = (
        (name, entry.key if start else b"", min(_BUCKET_SIZE, len(entries) - start))
        for start, entry in islice(enumerate(entries), 0, None, _BUCKET_SIZE)
    )
    _load(connection, boards.ladder_buckets, ("ladder", "first_key", "size"), buckets)


def _load_players(connection: Connection, ids: Iterable[str]) -> None:
    columns = ("id", "name", "name_key", "bot", "banned", "created_at")
    _load(connection, players, columns, ((one, one, one, False, False, 0) for one in ids))


def fill_board(connection: Transaction, day: Day, results: list[Result]) -> None:
    """Players and results, with no games: no board reads those."""
    store_daily(connection, day, "bench")
    connection.execute(update(contests).values(finishers=len(results)))
    _load_players(connection, (one.player_id for one in results))
    _load(connection, results_table, Result._fields, results)

    for without_undo in (False, True):
        listed = [one for one in results if not (without_undo and one.undos)]
        for by in ORDERS:
            board = BoardKey(day.contest_id, "people", by, without_undo)
            _load_ladder(connection, board.ladder, (one.entry(by) for one in listed))
        counts = Counter(at for one in listed for at in one.bins())
        tallies = ((board.tally, *at, count) for at, count in counts.items())
        _load(connection, boards.tallies, ("board", "measure", "bin", "results"), tallies)
    standings = [one.standing() for one in results]
    for period in periods_of(day.date).values():
        season = Season(period, day.rules, "people").ladder
        _load(connection, boards.standings, ("ladder", *Standing._fields), ((season, *one) for one in standings))
        _load_ladder(connection, season, (one.entry() for one in standings))
    _analyse(connection)


def _analyse(connection: Connection) -> None:
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("ANALYZE")  # as autovacuum would have done while the tables grew


def _daily_with_line(tx: Transaction, day: Day, seed: str) -> tuple[Contest, Game]:
    contest = store_daily(tx, day, seed).contest
    return contest, _won_game(contest.rules, contest.deck)


@cache
def _won_game(rules: str, deck: str) -> Game:
    game = Game.start(decode_rules(rules), tuple(deck.split()))
    return game.play_all(solve(game.rules, game.position, Budget(60)).moves or ())


def _load_games(tx: Transaction, made: Sequence[tuple[str, Contest, Game, Json]]) -> None:
    """Each is a player, the contest whose deal it has, the game as it stands, and any other columns."""
    rows = []
    for number, (player_id, contest, game, columns) in enumerate(made):
        began, elapsed_ms = contest.opens_at + number, game.version * SECOND
        deal = {"rules": contest.rules, "deck": contest.deck, "seed": contest.seed, "seed_is_secret": True}
        progress = {"version": game.version, "cards": game.position.cards_home, "hints": 0, "was_paused": False}
        times = {"created_at": began, "active_at": began + elapsed_ms, "clock_ms": elapsed_ms}
        rows.append({"id": f"g{number:015}", "player_id": player_id, **deal, **progress, **times, **columns})
    _load(tx, games, list(rows[0]), (list(row.values()) for row in rows))
    log = (
        (row["id"], number, move, number * SECOND)
        for row, (_, _, game, _) in zip(rows, made, strict=True)
        for number, move in enumerate(game.log(), 1)
    )
    _load(tx, moves_table, ("game_id", "number", "move", "elapsed_ms"), log)
    _analyse(tx)


def fill_open_daily(tx: Transaction, day: Day, count: int) -> list[str]:
    """Games left at every stage of a winning line, which stay open until `close_daily`. Returns their players' ids."""
    contest, won = _daily_with_line(tx, day, find_winnable_seed(PRESETS[day.rules].rules, Budget(60)) or "")
    ids = [f"p{number:015}" for number in range(count)]
    _load_players(tx, ids)
    far_off = tx.now + DAY
    playing = {"origin": "daily", "contest": contest.id, "status": "playing", "clock_since": tx.now}
    playing |= {"deadline": far_off, "check_at": far_off}
    _load_games(tx, [(one, contest, won.at_version(number % won.version), playing) for number, one in enumerate(ids)])
    tx.execute(update(contests).values(closes_at=far_off))
    return ids


def close_daily(tx: Transaction, day: Day, at: int) -> None:
    tx.execute(update(games).filter_by(contest=day.contest_id).values(deadline=at, check_at=at))
    tx.execute(update(contests).filter_by(id=day.contest_id).values(closes_at=at))


def fill_regular(tx: Transaction, days: int, casual_games: int) -> str:
    """A player who has won both dailies on each of the last days, and casual games besides. Returns their id."""
    _load_players(tx, [player_id := "regular"])
    seeds = {rules: find_winnable_seed(PRESETS[rules].rules, Budget(60)) or "" for rules in DAILY_RULES}
    dates = [date_of(tx.now - ago * DAY) for ago in range(days + 1, 1, -1)]
    dailies = [_daily_with_line(tx, Day(date, rules), seed) for date in dates for rules, seed in seeds.items()]
    made, results, changes = [], [], BoardChanges()
    for number, (contest, won) in enumerate(islice(cycle(dailies), len(dailies) + casual_games)):
        ranked, elapsed_ms = number < len(dailies), won.version * SECOND
        finished_at, score = contest.opens_at + number + elapsed_ms, won.score(elapsed_ms)
        columns = {"origin": "daily" if ranked else "random", "contest": contest.id if ranked else None}
        ending = {"status": "won", "finished_at": finished_at, "final_score": score, "final_undos": 0}
        ending |= {"final_moves": won.version}
        made.append((player_id, contest, won, columns | ending))
        if ranked:
            figures = (finished_at, True, 52, score, won.version, 0, elapsed_ms)
            results.append(Result(contest.id, player_id, f"g{number:015}", *figures, 1, league="people"))
            count_result(changes, contest, results[-1], 1)
    changes.apply(tx)
    _load(tx, results_table, Result._fields, results)
    _load_games(tx, made)
    return player_id


def fill_league(tx: Transaction, days: int, size: int) -> str:
    """A deal a day, all closed but the last, with a result but no game for every seat. Returns the match's id."""
    _load_players(tx, ids := [f"p{number:015}" for number in range(1, size + 1)])
    rules, chance = PRESETS["draw3"].rules, random.Random(1)
    deal = Deal(rules, Game.from_seed(rules, "bench").deck, "match", "bench")
    slots = [Slot(rules, tx.now - ago * DAY, tx.now - (ago - 1) * DAY) for ago in reversed(range(days))]
    choice = NewMatch.model_validate({"pace": "own_time", "seats": size})
    match_id = create_match(tx, choice, ids[0], slots, [deal] * days)
    for player_id in ids[1:]:
        take_seat(tx, match_id, player_id)
    pattern = made_up_results(Day(date_of(tx.now), "draw3"), size)
    for number in range(1, days + 1):
        chance.shuffle(ids)
        dealt = zip(pattern, ids, strict=True)
        results = (one._replace(contest_id=f"{match_id}/{number}", player_id=player_id) for one, player_id in dealt)
        _load(tx, results_table, Result._fields, results)
    tx.execute(update(contests).values(finishers=size))
    _analyse(tx)
    return match_id
