"""Learning from the player's own games, by temporal differences."""

import cython

from klondike_engine.blind.kernel.features import MOST_FEATURES
from klondike_engine.blind.kernel.guess import Guess
from klondike_engine.blind.kernel.network import Weights
from klondike_engine.blind.kernel.planner import Planner
from klondike_engine.blind.plan import Plan
from klondike_engine.rules.cards import Cards
from klondike_engine.rules.position import Position
from klondike_engine.rules.ruleset import Rules
from klondike_engine.solver.kernels.general.board import Board, board_for, shown_by
from klondike_engine.solver.kernels.general.tables import FACE_DOWN, FLOOR, RuleTables, tables_for
from klondike_engine.solver.kernels.machine import Block, CardSet, Floats, Int, Real, has, scramble, size_of
from klondike_engine.training.kernel.learner import Learner

KEPT = cython.declare(Int, 8192)  # how many of the latest examples are learnt from
REPLAYS = cython.declare(Int, 3)  # how often each is, on average
BATCH = cython.declare(Int, 512)
TRACE = cython.declare(Real, 0.5)  # TD's lambda
SHARED_SURPRISE = cython.declare(Real, 0.6)


@cython.final
@cython.cclass
class SelfPlay:
    """Each game is a call of `play`, then of `finish` if every card was seen, and then of `learn`.

    An example is the position at the end of a plan, and its *surprise* is how much better the next plan looked. At each
    choice a rival plan is tried too, with the same new card. The surprise that the two share is mostly that card's
    luck, and counts for less than the difference, which shows the better plan.
    """

    weights: Weights
    learner: Learner
    nodes: Int
    most_nodes: Int
    tools: dict[Rules, tuple[Planner, Planner, Guess]]
    planner: Planner
    next_planner: Planner
    guess: Guess

    inputs: Block  # by example
    targets: Floats  # by example
    examples: Int
    choices: list[tuple[int, float, float]]  # for the game: the first example, the chosen plan's surprise, and the mean
    lessons: Int
    random_state: Int
    memory: Block

    def __init__(self, weights: Weights, nodes: Int, most_nodes: Int) -> None:
        self.weights = weights
        self.learner = Learner(weights)
        self.nodes = nodes
        self.most_nodes = most_nodes
        self.tools = {}
        self.inputs = Block(KEPT * MOST_FEATURES)
        self.memory = Block(KEPT // 2)
        self.targets = self.memory.floats_from(0)
        self.examples = self.lessons = self.random_state = 0

    def play(self, rules: Rules, position: Position, unseen_cards: Cards) -> Position | None:
        """Play on until every card is seen. None if the player is stuck before that."""
        tables: RuleTables = tables_for(rules, False)
        if rules not in self.tools:
            self.tools[rules] = Planner(tables, self.weights), Planner(tables, self.weights), Guess(tables)
        self.planner, self.next_planner, self.guess = self.tools[rules]
        unseen: CardSet = tables.set_of(unseen_cards)
        self.choices = []
        self.planner.search(board_for(tables, position), unseen, self.nodes, self.most_nodes)
        while self.planner.plans:
            best, *rivals = sorted(self.planner.plans, reverse=True)[:3]
            board: Board = self.planner.tree.board(best.node)
            shown: CardSet = unseen & shown_by(board)
            start: Int = self.examples
            if shown == unseen:
                self.add_example(board, unseen, 0)
                self.choices.append((start, -best.chance, -best.chance))
                return position_of(board)
            tried = [rivals[self.random(len(rivals))], best] if rivals else [best]
            surprises = [self.try_plan(plan, unseen, shown) for plan in tried]
            self.choices.append((start, surprises[-1], sum(surprises) / len(surprises)))
            unseen &= ~shown
            self.planner, self.next_planner = self.next_planner, self.planner
        return None

    def finish(self, result: float) -> None:
        """Say whether the position that `play` returned can be won: 1 or 0."""
        start, surprise, _ = self.choices.pop()
        self.targets[start % KEPT] = result
        self.choices.append((start, surprise + result, surprise + result))

    def learn(self, rate: Real) -> None:
        end: Int = self.examples
        later: Real = 0
        example: Int
        for start, surprise, mean in reversed(self.choices):
            for example in range(start, end):
                self.targets[example % KEPT] += SHARED_SURPRISE * (mean + TRACE * later) - mean
            later = surprise + TRACE * later
            end = start
        for _ in range(REPLAYS * (self.examples - end)):
            example = self.random(min(self.examples, KEPT))
            self.learner.add_example(self.inputs.words_from(example * MOST_FEATURES), self.targets[example])
            self.lessons += 1
            if self.lessons % BATCH == 0:
                self.learner.update(rate)

    @cython.cfunc
    @cython.exceptval(check=True)
    def try_plan(self, plan: Plan, unseen: CardSet, shown: CardSet) -> Real:
        """Search on from a plan as if it showed the given cards, and return its surprise."""
        board: Board = self.guess.board
        board.copy(self.planner.tree.board(plan.node))
        own: CardSet = unseen & shown_by(board)
        if own != shown and size_of(own) == size_of(shown):
            self.guess.rotate(own | shown)
        self.next_planner.search(board, unseen & ~shown_by(board), self.nodes, self.most_nodes)
        chance: Real = self.next_planner.best_chance()
        self.add_example(board, unseen, chance)
        return chance - plan.chance

    @cython.cfunc
    def add_example(self, board: Board, unseen: CardSet, target: Real) -> cython.void:
        self.planner.features.write(board, unseen, self.inputs.words_from(self.examples % KEPT * MOST_FEATURES))
        self.targets[self.examples % KEPT] = target
        self.examples += 1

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
