"""Every position that a search has reached, each stored as its digest and a step from its parent.

A board is made again by replaying steps. The boards on the way to the last one are kept, so that is mostly quick.
"""

import cython

from klondike_engine.rules.notation import Move
from klondike_engine.solver.kernels.containers import FIRST_SLOTS, LOW_HALF, NODES_WORTH_LARGE_PAGES, HashTable
from klondike_engine.solver.kernels.general.board import Board
from klondike_engine.solver.kernels.machine import Block, Flag, Int, Word, Words

# A node is three words: its digest; its parent and step; and its depth, with a note for the search's own use.
NODE_WORDS = cython.declare(Int, 3)
NOTES = cython.declare(Int, 2)
NOTE_BITS = cython.declare(Int, 52)
NOTE = cython.declare(Word, 0xFFFFFFFFFFFFF)
MOST_DEPTH = cython.declare(Int, 4095)
MOST_NODES = cython.declare(Int, 1 << 31)


@cython.final
@cython.cclass
class Tree:
    """Nodes count from 1. Node 0 is the board that it was made with, and is never found."""

    nodes: Words
    notes: Words  # the same, from the first note on
    size: Int
    capacity: Int
    table: HashTable
    boards: list[Board]  # by depth
    path: Words  # by depth, the node of each of those
    path_size: Int
    memory: Block

    def __init__(self, start: Board, most_bytes: Int) -> None:
        words: Int = max(most_bytes // 8, 2 * FIRST_SLOTS)
        slots: Int = FIRST_SLOTS
        while slots * 4 <= min(words, MOST_NODES):
            slots *= 2
        self.table = HashTable(slots)
        self.capacity = min((words - slots) // NODE_WORDS - 1, slots * 3 // 4)
        self.path_size = 1
        depths: Int = min(MOST_DEPTH, self.capacity) + 1
        self.memory = Block(depths + (self.capacity + 1) * NODE_WORDS)
        self.path = self.memory.words
        self.nodes = self.memory.words_from(depths)
        self.notes = self.memory.words_from(depths + NOTES)
        self.boards = [start]

    @cython.cfunc
    def clear(self) -> cython.void:
        self.size = 0
        self.path_size = 1
        self.table.clear()

    @cython.cfunc
    @cython.inline
    def make_room(self, parent: Int, children: Int) -> Flag:
        """Whether so many nodes can be added."""
        size: Int = self.size + children
        return size <= self.capacity and self.depth(parent) < MOST_DEPTH and self.table.make_room(size)

    @cython.cfunc
    @cython.inline
    def parent(self, node: Int) -> Int:
        return self.nodes[node * NODE_WORDS + 1] >> 32

    @cython.cfunc
    @cython.inline
    def step(self, node: Int) -> Word:
        return self.nodes[node * NODE_WORDS + 1] & LOW_HALF

    @cython.cfunc
    @cython.inline
    def depth(self, node: Int) -> Int:
        return self.notes[node * NODE_WORDS] >> NOTE_BITS

    @cython.cfunc
    @cython.inline
    def note(self, node: Int) -> Word:
        return self.notes[node * NODE_WORDS] & NOTE

    @cython.cfunc
    @cython.inline
    def set_note(self, node: Int, note: Word) -> cython.void:
        self.notes[node * NODE_WORDS] = self.notes[node * NODE_WORDS] & ~NOTE | note & NOTE

    @cython.cfunc
    @cython.inline
    def find(self, digest: Word) -> Int:
        """The latest node with this digest, or 0."""
        node: Int = self.table.find(digest)
        while node and self.nodes[node * NODE_WORDS] != digest:
            node = self.table.find_next()
        return node

    @cython.cfunc
    @cython.inline
    def add(self, digest: Word, parent: Int, step: Word) -> Int:
        """Call it straight after `find`, and only if there is room. The new node takes the place of any found."""
        self.size += 1
        at: Int = self.size * NODE_WORDS
        self.nodes[at] = digest
        self.nodes[at + 1] = parent << 32 | step
        self.notes[at] = cython.cast(Word, self.depth(parent) + 1) << NOTE_BITS
        self.table.put(self.size)
        if self.size == NODES_WORTH_LARGE_PAGES:
            self.memory.use_large_pages()
        return self.size

    @cython.cfunc
    def board(self, node: Int) -> Board:
        """It is the tree's own, and good until the next call."""
        end: Int = self.depth(node)
        depth: Int = end
        while depth >= self.path_size or cython.cast(Int, self.path[depth]) != node:
            self.path[depth] = node
            node = self.parent(node)
            depth -= 1
        board: Board = self.boards[depth]
        while len(self.boards) <= end:
            self.boards.append(Board(board.tables))
        while depth < end:
            depth += 1
            child: Board = self.boards[depth]
            child.copy(board)
            child.play(self.step(self.path[depth]))
            board = child
        self.path_size = end + 1
        return board

    @cython.cfunc
    def line(self, node: Int, last_step: Word) -> list[Move]:
        """The moves that lead to a node, and one step further."""
        steps = [last_step]
        while node:
            steps.append(self.step(node))
            node = self.parent(node)
        start: Board = self.boards[0]
        board: Board = Board(start.tables)
        board.copy(start)
        moves: list[Move] = []
        board.log = moves
        for step in reversed(steps):
            board.play(step)
        return moves
