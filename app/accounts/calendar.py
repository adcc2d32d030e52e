"""A player's dailies, date by date."""

from datetime import date

from app.accounts.schemas import CalendarEntry
from app.clock import local_date_of
from app.contests.queries import dated_results_of
from app.dailies.days import Day
from app.dailies.streaks import own_date
from app.dailies.wins import wins_of
from app.db.transaction import Transaction
from app.games.queries import unfinished_dailies
from app.games.unranked import UnrankedWin
from app.players.queries import get_player
from app.schemas import Json


def read_calendar(tx: Transaction, player_id: str, since: date, until: date) -> list[CalendarEntry]:
    player, wins = get_player(tx, player_id), wins_of(tx, player_id)
    games = {contest: _unranked(win.game, player.time_zone) for contest, win in wins.items() if win.game}
    games |= {contest: {"game_id": game_id} for contest, game_id in unfinished_dailies(tx, player_id).items()}
    for result in dated_results_of(tx, player_id, since, until):
        games[result.contest_id] = result._asdict() | {"local_date": own_date(result, player)}
    nothing = dict.fromkeys(CalendarEntry.model_fields)
    return [
        CalendarEntry.model_validate(nothing | game | day._asdict() | {"win": (win := wins.get(contest)) and win.kind})
        for contest, game in sorted(games.items())
        if since <= (day := Day.of_contest(contest)).date <= until
    ]


def _unranked(game: UnrankedWin, time_zone: str | None) -> Json:
    figures = {"won": True, "cards": game.cards, "score": game.final_score, "elapsed_ms": game.clock_ms}
    return {"game_id": game.id, **figures, "local_date": time_zone and local_date_of(game.finished_at, time_zone)}
