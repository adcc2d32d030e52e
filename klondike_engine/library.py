"""The public face of the engine. Import these names from `klondike_engine`."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from random import Random
from typing import Any, Self

from klondike_engine.blind.chances import Forecast
from klondike_engine.blind.policy import BlindPlayer
from klondike_engine.coach.assessment import Assessment, Mistake, assess
from klondike_engine.coach.finishing import can_finish
from klondike_engine.coach.stuck import is_stuck
from klondike_engine.errors import EngineError, IllegalMoveError
from klondike_engine.formats.reader import Written, read_game
from klondike_engine.formats.record import write_record
from klondike_engine.formats.views import read_view, sample_game, write_view
from klondike_engine.odds import Odds, judge_deals, odds_of
from klondike_engine.rules import game as engine
from klondike_engine.rules.notation import parse_move
from klondike_engine.rules.presets import DEFAULT_PRESET, DEFAULT_RULES, parse_rules
from klondike_engine.rules.seeds import parse_seed, random_seed
from klondike_engine.rules.view import table_view
from klondike_engine.solver import solve as solver
from klondike_engine.solver.budget import DEFAULT_MEMORY_MB, Budget
from klondike_engine.solver.solve import Solution

__all__ = [
    "BlindPlayer",
    "EngineError",
    "Game",
    "IllegalMove",
    "Mistake",
    "Odds",
    "Policy",
    "Review",
    "Solution",
    "View",
    "chance",
    "evaluate",
    "review",
    "solve",
]

IllegalMove = IllegalMoveError
"""A move that cannot be read or cannot be made. Like every `EngineError`, it has a `code` and says why."""

View = dict[str, Any]
"""What a player may see, with the fields and values that the API gives for a game."""

Policy = Callable[[View], str | None]
"""Gives its move, or None to give up."""

Review = Assessment
"""A game's `chances`, `mistakes`, `accuracy` and `luck`."""

_RulesChoice = str | Mapping[str, object]


class Game:
    """A game as it stands. It never changes: `play` gives a new one, and the old one can be played on from."""

    __slots__ = ("_game",)

    def __init__(self, game: engine.Game) -> None:
        """Use `Game.new`."""
        self._game = game

    @classmethod
    def new(
        cls, rules: _RulesChoice | None = None, *, seed: str | int | None = None, deck: Written | None = None
    ) -> Self:
        """`Game.new("draw1", seed="picnic")`, or `Game.new({"preset": "draw3", "passes": 2})` for a random deal.

        `deck` is a deal, a position or a record, in any form that `klondike solve` reads. The rules are by
        default a record's own, and otherwise draw 3. Raises `EngineError`.
        """
        chosen = None if rules is None else parse_rules(rules)
        if deck is None:
            return cls(
                engine.Game.from_seed(chosen or DEFAULT_RULES, random_seed() if seed is None else parse_seed(seed))
            )
        if seed is not None:
            raise ValueError("Give a seed or a deck, not both.")
        return cls(read_game(deck, chosen))

    @classmethod
    def sample(cls, view: Mapping[str, Any], seed: str | int | None = None) -> Self:
        """A game that fits a view, from here or the API, with the unseen cards dealt at random. They stay unseen.

        It starts there, with the view's score and no move to undo. Raises `ValueError` if no game has that view.
        """
        rules, seen = read_view(view)
        points = view["score"] if rules.scoring == "standard" else 0
        return cls(sample_game(rules, seen._replace(points=points), Random(None if seed is None else str(seed))))

    def play(self, move: str) -> Self:
        """The game after a move such as "7H-t3", "10♥-f", "draw" or "undo". Raises `IllegalMove`."""
        return type(self)(self._game.play(parse_move(str(move))))

    def legal_moves(self) -> list[str]:
        """Sorted, with "undo" among them where it is allowed. A won game has none."""
        return self._game.legal_moves()

    def view(self) -> View:
        """A new dictionary of plain values, in which a card never seen is None."""
        game, table = self._game, table_view(self._game)
        return {
            **table,
            "tableau": [{"down": pile["down"], "up": list(pile["up"])} for pile in table["tableau"]],
            "foundations": list(map(list, table["foundations"])),
            "waste": list(table["waste"]),
            "reserves": list(map(list, table["reserves"])),
            "rules": game.rules.fields(),
            "status": "won" if game.is_won else "playing",
            "version": game.version,
            "score": game.score(),
            "undos": game.undos,
            "legal_moves": game.legal_moves(),
            "stuck": is_stuck(game),
            "can_finish": can_finish(game),
        }

    @property
    def is_won(self) -> bool:
        return self._game.is_won

    @property
    def moves(self) -> list[str]:
        """Every move made so far, undos included."""
        return self._game.log()

    def record(self) -> str:
        """The text that `Game.new(deck=…)` and `klondike replay` read back. It names every card."""
        if not self._game.deck:
            raise ValueError("A game that began from a position has no deal to record.")
        return write_record(self._game)

    def __eq__(self, other: object) -> bool:
        return self._identity() == other._identity() if isinstance(other, Game) else NotImplemented

    def __hash__(self) -> int:
        return hash((self._game.position, self._game.version))

    def _identity(self) -> tuple[object, ...]:
        """Its start stands for the deck, which a game from a position lacks."""
        start = self._game.at_version(0)
        return start.rules, start.position, start.seen, self._game.log()

    def __str__(self) -> str:
        """The table as the player sees it."""
        return write_view(self.view())

    def __repr__(self) -> str:
        game = self._game
        return f"<Game {game.rules.preset}, moves: {game.version}, cards home: {game.position.cards_home}>"


def solve(
    game: Game, seconds: float = 1, shortest: bool = False, *, moves: bool = True, memory_mb: int = DEFAULT_MEMORY_MB
) -> Solution:
    """Whether the game can be won from here with every card known, within that much CPU time and memory.

    With `shortest`, the rest of the time goes into a shorter line, until that is `proven` the shortest.
    With `moves=False` it gives the verdict alone, which is quicker.
    """
    if not (seconds > 0 and memory_mb > 0):
        raise ValueError("The seconds and the memory must be above 0.")
    if shortest and not moves:
        raise ValueError("The shortest line needs its moves.")
    budget = Budget(seconds, memory_mb)
    played = _played(game)
    return solver.solve(played.rules, played.position, budget, shortest=shortest, moves=moves)


def chance(view: Mapping[str, Any]) -> float:
    """The coach's estimate, from 0 to 1, that the strongest blind player wins from this view."""
    rules, seen = read_view(view)
    return Forecast(rules).chance(sample_game(rules, seen, Random(0)).seen_position())


def review(game: Game, *, gave_up: bool = True) -> Review:
    """The coach's review. Unless `gave_up` is false, stopping with a good chance left costs accuracy."""
    return assess(_played(game), gave_up=gave_up and not game.is_won)


def _played(game: Game) -> engine.Game:
    if not isinstance(game, Game):
        raise TypeError("This needs a `Game`. For a view, `Game.sample(view)` makes one that fits it.")
    return game._game


def evaluate(
    policy: Policy, rules: _RulesChoice = DEFAULT_PRESET, seeds: Iterable[str | int] = range(1000), jobs: int = 1
) -> Odds:
    """How often a policy wins the deals of these seeds. As on the server, a game ends at 5,000 moves.

    With more than one job, off Linux, the policy must pickle, and a script needs `if __name__ == "__main__":`.
    """
    texts = [parse_seed(seed) for seed in ([seeds] if isinstance(seeds, str) else seeds)]
    if not texts or jobs < 1:
        raise ValueError("There must be at least one seed and one job.")
    return odds_of(judge_deals(partial(_wins, policy), parse_rules(rules), texts, len(texts), jobs))


def _wins(policy: Policy, deal: engine.Game) -> bool:
    game = Game(deal)
    for _ in range(engine.MAX_MOVES_IN_GAME):
        view = game.view()
        if not view["legal_moves"] or (move := policy(view)) is None:
            break
        game = game.play(move)
    return game.is_won
