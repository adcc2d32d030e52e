"""A small typed client for a Klondike server. The names in `__all__` are public and stay.

with Client("http://127.0.0.1:8000") as klondike:
    klondike.create_player("Patience")
    game = klondike.new_game(rules="draw1", winnable=True)
    game = klondike.move(game, "draw")
"""

from klondike_client._client import Client, KlondikeError
from klondike_client._types import (
    Account,
    Arena,
    BoardRow,
    Daily,
    DealBests,
    DeviceLink,
    Game,
    Ghost,
    Ghosts,
    GhostStep,
    GhostSummary,
    Hint,
    LoggedMove,
    Match,
    MatchDeal,
    MatchRow,
    MatchStanding,
    NextPuzzle,
    Notice,
    Pile,
    Player,
    Puzzle,
    PuzzleRecord,
    RankedGame,
    Rating,
    Solution,
    Trophy,
)

__all__ = [
    "Account",
    "Arena",
    "BoardRow",
    "Client",
    "Daily",
    "DealBests",
    "DeviceLink",
    "Game",
    "Ghost",
    "GhostStep",
    "GhostSummary",
    "Ghosts",
    "Hint",
    "KlondikeError",
    "LoggedMove",
    "Match",
    "MatchDeal",
    "MatchRow",
    "MatchStanding",
    "NextPuzzle",
    "Notice",
    "Pile",
    "Player",
    "Puzzle",
    "PuzzleRecord",
    "RankedGame",
    "Rating",
    "Solution",
    "Trophy",
]
