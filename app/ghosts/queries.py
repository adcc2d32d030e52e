"""Finding a game's ghosts. Each is checked whenever it is asked for, so a ban or a deletion ends it at once."""

from app.boards.window import Reader
from app.contests.queries import best_listed_among, closed_daily_on, read_leaderboard
from app.contests.rows import BoardKey, Contest, Order
from app.dailies.days import Day
from app.dailies.queries import find_daily
from app.db.transaction import Transaction
from app.errors import ConflictError, NotFoundError
from app.games.bests import best_before, bests_on_deal
from app.games.queries import load_cards
from app.games.ranked import get_ranked_game
from app.games.replays import Recording, recording_of
from app.games.rows import GameRow, StoredGame
from app.games.shares import open_shared
from app.ghosts.schemas import Ghosts, GhostSummary, Kind
from app.groups.service import fellow_members
from app.players.queries import find_players, get_player
from app.players.schemas import PlayerBadge
from app.players.service import house_badge
from klondike_engine.blind.player import STRONGEST
from klondike_engine.messages import Message
from klondike_engine.rules.notation import Move

HOUSE = house_badge(STRONGEST)

_MOST_FRIENDS = 20
_LEADERS: dict[Kind, Order] = {"winner": "score", "fastest": "time"}
_NO_SUCH_GHOST = Message("This deal has no such ghost. Its game may have been withdrawn.")


def require_ghosts(stored: StoredGame) -> StoredGame:
    """A ghost tells whether a deal can be won, so a game in play has one only if its deal was no surprise."""
    row = stored.row
    if (row.status == "playing" and (row.origin not in ("chosen", "retry") or row.opening_moves)) or row.setup:
        message = Message("A ghost can join a closed daily, a shared deal or a retry, played from the deal.")
        raise ConflictError("no_ghosts", message)
    return stored


def list_ghosts(tx: Transaction, stored: StoredGame) -> Ghosts:
    """Under an embargo there is only the player's own."""
    row = stored.row
    found: list[tuple[str, Kind, PlayerBadge]] = []
    if best_before(tx, row):
        found.append(("best", "best", PlayerBadge.of(get_player(tx, row.player_id))))
    if not stored.is_embargoed:
        if daily := closed_daily_on(tx, row.rules, row.deck):
            found += _on_the_board(tx, daily, row.player_id)
        found.append(("house", "house", HOUSE))
    items = [GhostSummary(id=key, kind=kind, player=player) for key, kind, player in found]
    return Ghosts(items=items, bests=bests_on_deal(tx, row))


def _on_the_board(tx: Transaction, daily: Contest, player_id: str) -> list[tuple[str, Kind, PlayerBadge]]:
    """Each player once."""
    ghosts: dict[str, tuple[str, Kind]] = {}
    for kind, order in _LEADERS.items():
        if leader_id := _leader(tx, daily, order):
            ghosts.setdefault(leader_id, (kind, kind))
    for friend_id in best_listed_among(tx, daily.id, fellow_members(player_id), _MOST_FRIENDS):
        ghosts.setdefault(friend_id, (f"player-{friend_id}", "player"))
    players = {key: player for key, player in find_players(tx, ghosts).items() if player.may_be_shown}
    return [(*ghost, PlayerBadge.of(players[key])) for key, ghost in ghosts.items() if key in players]


def _leader(tx: Transaction, daily: Contest, order: Order) -> str | None:
    rows = read_leaderboard(tx, BoardKey(daily.id, "people", order), Reader(1)).items
    return rows[0].player.id if rows else None


def find_recording(tx: Transaction, stored: StoredGame, ghost_id: str) -> Recording:
    """Of any ghost but the house's."""
    row = stored.row
    if ghost_id == "best":
        best = best_before(tx, row)
        other = best and load_cards(tx, best)
    else:
        stored.refuse_if_embargoed()
        other = _game_of_another(tx, row, ghost_id)
    if other is None or (other.row.rules, other.row.deck) != (row.rules, row.deck):
        raise NotFoundError(_NO_SUCH_GHOST)
    player = get_player(tx, other.row.player_id)
    if ghost_id != "best" and not player.may_be_shown:
        raise NotFoundError(_NO_SUCH_GHOST)
    return recording_of(tx, other, player)


def _game_of_another(tx: Transaction, row: GameRow, ghost_id: str) -> StoredGame | None:
    kind, _, key = ghost_id.partition("-")
    if kind == "shared":
        return open_shared(tx, key, row.player_id)
    if not (daily := closed_daily_on(tx, row.rules, row.deck)):
        return None
    leaders = (_leader(tx, daily, order) for name, order in _LEADERS.items() if name == ghost_id)
    player_id = key if kind == "player" else next(leaders, None)
    return get_ranked_game(tx, daily.id, player_id) if player_id else None


def known_house_line(tx: Transaction, row: GameRow) -> list[Move] | None:
    """A daily's, so that the ghost plays the game that the daily's page tells of."""
    contest = closed_daily_on(tx, row.rules, row.deck)
    daily = contest and find_daily(tx, Day.of_contest(contest.id))
    return daily.targets.house_line.split() if daily and daily.targets else None
