"""Games that a browser dealt with no network, and the winnable seeds that it fetches for them beforehand."""

from collections import OrderedDict
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from app.clock import DAY, MINUTE, Clock, instant_of
from app.db.dialects import take_lock
from app.db.transaction import Transaction
from app.errors import ConflictError
from app.games.dealer import seeded_deal
from app.games.moves import Applied, apply_moves
from app.games.queries import find_rows, get_game
from app.games.rows import LoggedMove, StoredGame
from app.games.schemas import OfflineGame
from app.games.store import begin_games, end_games, log_moves, save_row
from app.players.service import lock_player
from app.rulebook.schemas import chosen_rules
from app.scheduling.single_flight import SingleFlight
from app.scheduling.solver_pool import SolverPool
from app.settings import Settings
from klondike_engine.blind.deals import find_winnable_seeds
from klondike_engine.messages import Message
from klondike_engine.rules.notation import parse_move
from klondike_engine.rules.ruleset import Rules
from klondike_engine.rules.seeds import parse_seed

SEEDS_IN_BATCH = 30
_BATCH_SECONDS = 1
_BATCH_LIFETIME = 10 * MINUTE
_KEPT_BATCHES = 100
_LONGEST_GAME = 7 * DAY
_OLDEST_GAME = 365 * DAY


def receive(tx: Transaction, player_id: str, sent: OfflineGame) -> Applied:
    """Begin the game if it is new, and add its moves. The clock is the browser's, so the server's stays stopped."""
    requested = [parse_move(entry.move) for entry in sent.moves]
    before = _find_or_begin(tx, player_id, sent)
    after, refusal = apply_moves(before, requested, sent.version)
    row, game = before.row, after.game
    if made := game.log(row.version):
        claimed = (min(entry.elapsed_ms, _LONGEST_GAME) for entry in sent.moves)
        times = list(accumulate(claimed, max, initial=row.clock_ms))[1 : len(made) + 1]
        log_moves(tx, row.id, list(map(LoggedMove, range(row.version + 1, game.version + 1), made, times)))
        row = after.row._replace(clock_ms=times[-1], clock_since=None, was_paused=row.was_paused)
        save_row(tx, row)
    stored = StoredGame(row, game, tx.now)
    gives_up = sent.resign and refusal is None and game.version == sent.version + len(requested)
    if row.status == "playing" and (game.is_won or gives_up):
        stored = end_games(tx, [stored])[row.id]
    return Applied(stored, refusal)


def _find_or_begin(tx: Transaction, player_id: str, sent: OfflineGame) -> StoredGame:
    rules, seed = chosen_rules(sent.rules), parse_seed(sent.seed)
    lock_player(tx, player_id)
    take_lock(tx, f"game:{sent.id}")  # another player may be sending the same id
    if sent.version == 0 and not find_rows(tx, [sent.id]):
        deal = seeded_deal(rules, seed, "offline")
        age_ms = min(max(tx.now - instant_of(sent.created_at), 0), _OLDEST_GAME) if sent.created_at else 0
        return begin_games(tx, [player_id], deal, wait_for_move=True, game_id=sent.id, age_ms=age_ms)[0]
    stored = get_game(tx, sent.id, player_id, lock=True)
    # The origin is looked at first, so that the reply says nothing about a secret seed.
    if stored.row.origin != "offline" or (stored.game.rules, stored.row.seed) != (rules, seed):
        raise ConflictError("id_taken", Message("Another game already has this id."))
    return stored


class _Batch(NamedTuple):
    made_at: int
    seeds: list[str]


class OfflineSeeds:
    """These seeds are no secret, so all who ask within a few minutes share one batch. The server never deals them."""

    def __init__(self, solver: SolverPool, settings: Settings, clock: Clock) -> None:
        self._solver, self._settings, self._clock = solver, settings, clock
        self._batches: OrderedDict[Rules, _Batch] = OrderedDict()
        self._searches: SingleFlight[Rules, list[str]] = SingleFlight(abandon_after=5)

    def ready(self, rules: Rules) -> list[str] | None:
        batch = self._batches.get(rules)
        return batch.seeds if batch and self._clock() < batch.made_at + _BATCH_LIFETIME else None

    async def find(self, rules: Rules, owner: str) -> list[str]:
        return await self._searches.run(rules, partial(self._search, rules, owner))

    async def _search(self, rules: Rules, owner: str) -> list[str]:
        budget = self._settings.budget(_BATCH_SECONDS)
        seeds = await self._solver.run(find_winnable_seeds, rules, budget, SEEDS_IN_BATCH, owner=owner, lane="slow")
        self._batches[rules] = _Batch(self._clock(), seeds)
        self._batches.move_to_end(rules)
        if len(self._batches) > _KEPT_BATCHES:
            self._batches.popitem(last=False)
        return seeds
