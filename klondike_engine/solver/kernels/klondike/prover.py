"""Deciding a position: the search of the real game, run by turns with searches of easier games.

A loss usually turns on a few cards, while the real search must try every way to play all the others.
With most of the talon in the reserve there are far fewer ways, and a loss there is a real loss. So is one that
the bands find. A win in an easier game is no proof, but it guides the search of the next, and of the real game.
"""

import cython

from klondike_engine.rules.notation import Move
from klondike_engine.rules.position import Position
from klondike_engine.rules.ruleset import Rules
from klondike_engine.solver.kernels.klondike.bands import BandSearch
from klondike_engine.solver.kernels.klondike.board import Bitboard
from klondike_engine.solver.kernels.klondike.deal import DealMasks
from klondike_engine.solver.kernels.klondike.frontier import Frontier
from klondike_engine.solver.kernels.klondike.line import LineWriter
from klondike_engine.solver.kernels.klondike.search import LOST, OPEN, OUT_OF_MEMORY, WON, KlondikeSearch
from klondike_engine.solver.kernels.klondike.talon import bitboard_for
from klondike_engine.solver.kernels.machine import Flag, Int
from klondike_engine.solver.verdict import Verdict

QUICK_WIN_WORK = cython.declare(Int, 1000)
EASING_STRIDE = cython.declare(Int, 6)


@cython.final
@cython.cclass
class Prover:
    rules: Rules
    position: Position
    most_bytes: Int
    easier_bytes: Int
    root: Bitboard
    real: KlondikeSearch
    bands: BandSearch | None
    easier: KlondikeSearch | None
    easings: list[tuple[int, bool]]  # games still to try: how many talon cards keep their order, and if runs slide
    unsettled: list[tuple[int, bool]]  # those begun and not won
    guide: list[int]  # the way to the win in the last of those that was won
    retired: Int  # positions stored by the searches that are over

    def __init__(self, rules: Rules, position: Position, most_bytes: Int) -> None:
        self.rules = rules
        self.position = position
        self.most_bytes = most_bytes
        self.easier_bytes = most_bytes // 4
        deal: DealMasks = DealMasks(rules, position)
        self.root = bitboard_for(deal, rules, position)
        self.real = KlondikeSearch(deal, most_bytes * 3 // 4)
        self.real.begin(self.root)
        self.bands = self.easier = None
        self.unsettled = []
        self.guide = []
        self.retired = 0
        stride: Int = 52 if deal.under or deal.loose else EASING_STRIDE
        self.easings = [(kept, deal.slides) for kept in range(0, deal.talon_size, stride)]
        if not deal.slides:
            self.easings.insert(0, (0, True))

    @property
    def states(self) -> int:
        """How many positions have been stored."""
        easier: Int = 0 if self.easier is None else self.easier.frontier.size
        return self.real.frontier.size + easier + self.retired + (0 if self.bands is None else self.bands.states)

    def run(self, work: Int) -> Verdict | None:
        """Search a little further. None means that there is more to do."""
        # A long search whose easier game is still open is most likely a loss, which that game proves sooner.
        in_doubt: Flag = self.easier is not None and self.real.work > QUICK_WIN_WORK
        if self.real.run(work // 4 if in_doubt else work) == WON:
            return "winnable"
        if self.real.status == OUT_OF_MEMORY and self.easier_bytes < self.most_bytes:
            self.give_up_winning()
        if self.real.status == LOST or self.refute(work):
            return "unwinnable"
        has_more: Flag = self.real.status == OPEN or self.easier is not None or len(self.easings) > 0
        return None if has_more or (self.bands is not None and not self.bands.is_over()) else "unknown"

    def give_up_winning(self) -> None:
        """The real search is full, so its memory goes to the easier games, and those that it crowded begin again."""
        self.retired += self.real.frontier.size + (0 if self.easier is None else self.easier.frontier.size)
        self.real.frontier = Frontier(self.real.expansion.talon, 0)
        self.easier = None
        self.easier_bytes = self.most_bytes
        self.easings = self.unsettled + self.easings

    def refute(self, work: Int) -> Flag:
        """Search the bands and the easier games a little further, and say whether one is lost."""
        if self.bands is None:
            self.bands = BandSearch(self.root)
        if self.bands.refutes(work):
            return True
        if self.easier is None:
            if not self.easings:
                return False
            self.easier = self.next_easier_game()
        status: Int = self.easier.run(work)
        if status == WON:
            self.unsettled.pop()
            self.guide = self.easier.winning_path()
            self.real.ranking.follow(self.guide)
        if status in (WON, OUT_OF_MEMORY):
            self.retired += self.easier.frontier.size
            self.easier = None
        return status == LOST

    @cython.cfunc
    def next_easier_game(self) -> KlondikeSearch:
        deal: DealMasks = DealMasks(self.rules, self.position)
        self.unsettled.append(self.easings[0])
        kept, deal.slides = self.easings.pop(0)
        deal.ease(kept)
        search: KlondikeSearch = KlondikeSearch(deal, self.easier_bytes)
        search.begin(bitboard_for(deal, self.rules, self.position))
        if self.guide:
            search.ranking.follow(self.guide)
        return search

    def line(self) -> list[Move]:
        """The moves that win, once `run` has found that there are some."""
        if self.real.status != WON:
            raise AssertionError("No win has been found.")
        return LineWriter(self.root, self.rules, self.position).write(self.real.winning_steps(self.root))
