"""Learning from the player's own games, by temporal differences."""

import cython

from klondike_engine.blind.kernel.features import MOST_FEATURES
from klondike_engine.blind.kernel.guess import Guess
from klondike_engine.blind.kernel.network import Network, Weights, chance_of
from klondike_engine.blind.kernel.planner import Planner
from klondike_engine.blind.plan import Plan
from klondike_engine.rules.cards import Cards
from klondike_engine.rules.position import Position
from klondike_engine.rules.ruleset import Rules
from klondike_engine.solver.kernels.general.board import Board, board_for, shown_by
from klondike_engine.solver.kernels.general.tables import FACE_DOWN, FLOOR, RuleTables, tables_for
from klondike_engine.solver.kernels.machine import (
    Arrays,
    Bytes,
    CardSet,
    Int,
    Real,
    Reals,
    Shorts,
    has,
    scramble,
    shorts_from,
    size_of,
)
from klondike_engine.training.kernel.learner import Learner

KEPT = cython.declare(Int, 1 << 16)  # how many of the latest choices are learnt from
MOST_TRIED = cython.declare(Int, 3)  # plans at each
REPLAYS = cython.declare(Int, 2)  # how often each is learnt from, on average
BATCH = cython.declare(Int, 256)
TRACE = cython.declare(Real, 0.6)  # TD's lambda
SHARED_ERROR = cython.declare(Real, 0.3)
DECIDED = cython.declare(Real, 0.02)  # a game this near to a win or a loss teaches little, and is soon left


@cython.final
@cython.cclass
class SelfPlay:
    """Each game is a call of `play`, then of `finish` if every card was seen, and then of `learn`.

    An example is the position at the end of a plan, and its target is the chance of the next plan. At each choice rival
    plans are tried too, with the same new card. The error that they share is mostly that card's luck, and counts for
    less than their differences, which show the better plan.
    """

    weights: Weights
    learner: Learner
    networks: list[Network]  # one for each plan tried
    errors: Reals  # likewise
    nodes: Int
    most_nodes: Int
    tools: dict[Rules, tuple[Planner, Planner, Guess]]
    planner: Planner
    next_planner: Planner
    guess: Guess

    tried: Bytes  # by choice, how many plans
    inputs: Shorts  # these two by example, of which each choice has room for `MOST_TRIED`
    targets: Reals
    choices: Int
    surprises: list[float]  # for each choice of the game, how much better the next plan looked than the one chosen
    lessons: Int
    random_state: Int
    arrays: Arrays

    def __init__(self, weights: Weights, nodes: Int, most_nodes: Int) -> None:
        self.weights = weights
        self.learner = Learner(weights)
        self.networks = [Network(self.learner.weights) for _ in range(MOST_TRIED)]
        self.nodes = nodes
        self.most_nodes = most_nodes
        self.tools = {}
        self.arrays = Arrays()
        self.errors = self.arrays.of_reals(MOST_TRIED)
        self.tried = self.arrays.of_bytes(KEPT)
        self.inputs = self.arrays.of_shorts(KEPT * MOST_TRIED * MOST_FEATURES)
        self.targets = self.arrays.of_reals(KEPT * MOST_TRIED)
        self.choices = self.lessons = self.random_state = 0

    def play(self, rules: Rules, position: Position, unseen_cards: Cards) -> Position | float:
        """Play on until every card is seen. If the game is lost or left before that, its chance then."""
        tables: RuleTables = tables_for(rules, False)
        if rules not in self.tools:
            self.tools[rules] = Planner(tables, self.weights), Planner(tables, self.weights), Guess(tables)
        self.planner, self.next_planner, self.guess = self.tools[rules]
        unseen: CardSet = tables.set_of(unseen_cards)
        self.surprises = []
        self.planner.search(board_for(tables, position), unseen, self.nodes, self.most_nodes)
        while self.planner.count:
            best, *rivals = self.planner.plans()[:6]
            if not DECIDED < best.chance < 1 - DECIDED and self.surprises and not self.random(3):
                return best.chance
            board: Board = self.planner.tree.board(best.node)
            shown: CardSet = unseen & shown_by(board)
            self.tried[self.choices % KEPT] = 0
            if shown == unseen:
                self.add_example(board, unseen, 0)
                self.end_choice(-best.chance)
                return position_of(board)
            if len(rivals) >= MOST_TRIED:
                rivals = [rivals[0], rivals[1 + self.random(len(rivals) - 1)]]
            for plan in rivals:
                self.try_plan(plan, unseen, shown)
            self.end_choice(self.try_plan(best, unseen, shown) - best.chance)
            unseen &= ~shown
            self.planner, self.next_planner = self.next_planner, self.planner
        return 0.0

    def finish(self, result: float) -> None:
        """Say whether the position that `play` returned can be won: 1 or 0."""
        self.targets[(self.choices - 1) % KEPT * MOST_TRIED] = result
        self.surprises.append(self.surprises.pop() + result)

    def learn(self, rate: Real) -> None:
        choice: Int = self.choices
        later: Real = 0
        index: Int
        for surprise in reversed(self.surprises):
            choice -= 1
            for index in range(MOST_TRIED):
                self.targets[choice % KEPT * MOST_TRIED + index] += TRACE * later
            later = surprise + TRACE * later
        for _ in range(REPLAYS * len(self.surprises)):
            self.learn_from(self.random(min(self.choices, KEPT)))
            self.lessons += 1
            if self.lessons % BATCH == 0:
                self.learner.update(rate)

    @cython.cfunc
    def learn_from(self, choice: Int) -> cython.void:
        network: Network
        shared: Real = 0
        index: Int
        for index in range(self.tried[choice]):
            network = self.networks[index]
            example: Int = choice * MOST_TRIED + index
            self.errors[index] = chance_of(network.log_odds(self.input_of(example))) - self.targets[example]
            shared += self.errors[index] / self.tried[choice]
        for index in range(self.tried[choice]):
            error: Real = self.errors[index] - shared + shared * SHARED_ERROR * 2 / self.tried[choice]
            self.learner.add_error(self.networks[index], self.input_of(choice * MOST_TRIED + index), error)

    @cython.cfunc
    @cython.exceptval(check=True)
    def try_plan(self, plan: Plan, unseen: CardSet, shown: CardSet) -> Real:
        """Search on from a plan as if it showed the given cards, and return the next plan's chance."""
        board: Board = self.guess.board
        board.copy(self.planner.tree.board(plan.node))
        own: CardSet = unseen & shown_by(board)
        if own != shown and size_of(own) == size_of(shown):
            self.guess.rotate(own | shown)
        self.next_planner.search(board, unseen & ~shown_by(board), self.nodes, self.most_nodes)
        self.add_example(board, unseen, self.next_planner.best_chance())
        return self.next_planner.best_chance()

    @cython.cfunc
    def add_example(self, board: Board, unseen: CardSet, target: Real) -> cython.void:
        example: Int = self.choices % KEPT * MOST_TRIED + self.tried[self.choices % KEPT]
        self.planner.features.write(board, unseen, self.input_of(example))
        self.targets[example] = target
        self.tried[self.choices % KEPT] += 1

    @cython.cfunc
    @cython.exceptval(check=True)
    def end_choice(self, surprise: Real) -> cython.void:
        self.surprises.append(surprise)
        self.choices += 1

    @cython.cfunc
    @cython.inline
    def input_of(self, example: Int) -> Shorts:
        return shorts_from(self.inputs, example * MOST_FEATURES)

    @cython.cfunc
    def random(self, size: Int) -> Int:
        self.random_state += 1
        return (scramble(scramble(self.random_state)) >> 16) % size


@cython.cfunc
def position_of(board: Board) -> Position:
    tables: RuleTables = board.tables
    downs, ups = [], []
    pile: Int
    for pile in range(tables.pile_count):
        down: list[str] = []
        up: list[str] = []
        place: Int = board.top[pile]
        while place & ~FACE_DOWN < FLOOR:
            (down if place >= FACE_DOWN else up).insert(0, tables.names[place & ~FACE_DOWN])
            place = board.under[place & ~FACE_DOWN]
        downs.append(tuple(down))
        ups.append(tuple(up))
    row = [(index, board.row[index]) for index in range(board.row_size) if has(board.talon, board.row[index])]
    return Position(
        down=tuple(downs[: tables.width]),
        up=tuple(ups[: tables.width]),
        foundations=tuple(ups[tables.first_foundation :]),
        stock=tuple([tables.names[card] for index, card in row if index >= board.drawn]),
        waste=tuple([tables.names[card] for index, card in row if index < board.drawn]),
        reserves=tuple(ups[tables.width : tables.first_foundation]),
        pass_number=board.pass_number,
        points=0,
    )
