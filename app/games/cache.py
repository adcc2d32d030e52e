"""The most recently used games, as the engine has them.

A log only grows, so a cached game is never wrong, only behind: the row's version says by how many moves.
Add a game only once its moves are committed.
"""

import threading
from collections import OrderedDict

from app.games.rows import StoredGame
from klondike_engine.rules.game import Game

_POSITIONS_PER_DEAL = 8  # a fresh game weighs about as much as this many moves


class GameCache:
    def __init__(self, most_positions: int = 50_000) -> None:
        self.most_positions = most_positions
        self._games: OrderedDict[str, Game] = OrderedDict()
        self._weight = 0
        self._lock = threading.Lock()

    def get(self, game_id: str) -> Game | None:
        return self._games.get(game_id)

    def add(self, stored: StoredGame) -> None:
        row, game, _ = stored
        with self._lock:
            known = self._games.get(row.id)
            if known is None or known.version < game.version:
                self._weight += game.version - (-_POSITIONS_PER_DEAL if known is None else known.version)
                self._games[row.id] = game
            self._games.move_to_end(row.id, last=row.status == "playing")  # finished games are evicted first
            while self._weight > self.most_positions:
                self._weight -= self._games.popitem(last=False)[1].version + _POSITIONS_PER_DEAL
