"""Every position that a search has reached, each stored as its digest and a step from its parent.

A board is made again by replaying steps. The boards on the way to the last one are kept, so that is mostly quick.
"""

import cython

from klondike_engine.rules.notation import Move
from klondike_engine.solver.kernels.general.board import Board
from klondike_engine.solver.kernels.machine import Block, Flag, Int, Word, Words

# A node is three words: its digest; its parent and step; and its depth, with a note for the search's own use.
NODE_WORDS = cython.declare(Int, 3)
LOW_HALF = cython.declare(Word, 0xFFFFFFFF)
MOST_DEPTH = cython.declare(Int, 4095)
MOST_NODES = cython.declare(Int, 1 << 31)
FIRST_SLOTS = cython.declare(Int, 256)
SLOTS_WORTH_LARGE_PAGES = cython.declare(Int, 1 << 16)


@cython.final
@cython.cclass
class Tree:
    """Nodes count from 1. Node 0 is the board that it was made with, and is never found."""

    nodes: Words
    size: Int
    capacity: Int
    slots: Words  # a hash table of nodes, each with the top half of its digest
    slot_count: Int
    most_slots: Int
    slot: Int  # where `find` stopped
    boards: list[Board]  # by depth
    path: Words  # by depth, the node of each of those
    path_size: Int
    memory: Block

    def __init__(self, start: Board, most_bytes: Int) -> None:
        words: Int = max(most_bytes // 8, 2 * FIRST_SLOTS)
        self.most_slots = FIRST_SLOTS
        while self.most_slots * 4 <= min(words, MOST_NODES):
            self.most_slots *= 2
        self.capacity = min((words - self.most_slots) // NODE_WORDS - 1, self.most_slots * 3 // 4)
        self.memory = Block(MOST_DEPTH + 1 + self.most_slots + (self.capacity + 1) * NODE_WORDS)
        self.path = self.memory.words
        self.slots = self.memory.words_from(MOST_DEPTH + 1)
        self.nodes = self.memory.words_from(MOST_DEPTH + 1 + self.most_slots)
        self.boards = [start]
        self.clear()

    @cython.cfunc
    def clear(self) -> cython.void:
        self.size = 0
        self.path_size = 1
        self.rehash(FIRST_SLOTS)

    @cython.cfunc
    @cython.inline
    def has_room(self, parent: Int, children: Int) -> Flag:
        return self.size + children <= self.capacity and self.depth(parent) < MOST_DEPTH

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
        return self.nodes[node * NODE_WORDS + 2] & MOST_DEPTH

    @cython.cfunc
    @cython.inline
    def note(self, node: Int) -> Word:
        return self.nodes[node * NODE_WORDS + 2] >> 12

    @cython.cfunc
    @cython.inline
    def set_note(self, node: Int, note: Word) -> cython.void:
        """A note has 52 bits."""
        self.nodes[node * NODE_WORDS + 2] = note << 12 | self.depth(node)

    @cython.cfunc
    @cython.inline
    def find(self, digest: Word) -> Int:
        """The latest node with this digest, or 0."""
        slot: Int = digest & (self.slot_count - 1)
        while self.slots[slot]:
            node: Int = self.slots[slot] & LOW_HALF
            if (self.slots[slot] ^ digest) >> 32 == 0 and self.nodes[node * NODE_WORDS] == digest:
                break
            slot = (slot + 1) & (self.slot_count - 1)
        self.slot = slot
        return self.slots[slot] & LOW_HALF

    @cython.cfunc
    @cython.inline
    def add(self, digest: Word, parent: Int, step: Word) -> Int:
        """Call it straight after `find`, and only if there is room. The new node takes the place of any found."""
        self.size += 1
        at: Int = self.size * NODE_WORDS
        self.nodes[at] = digest
        self.nodes[at + 1] = parent << 32 | step
        self.nodes[at + 2] = self.depth(parent) + 1
        self.slots[self.slot] = digest & ~LOW_HALF | self.size
        if self.size * 2 >= self.slot_count and self.slot_count < self.most_slots:
            self.rehash(min(self.slot_count * 4, self.most_slots))
        return self.size

    @cython.cfunc
    def rehash(self, slot_count: Int) -> cython.void:
        self.slot_count = slot_count
        if slot_count >= SLOTS_WORTH_LARGE_PAGES:
            self.memory.use_large_pages()
        slot: Int
        for slot in range(slot_count):
            self.slots[slot] = 0
        node: Int
        for node in range(1, self.size + 1):
            digest: Word = self.nodes[node * NODE_WORDS]
            self.find(digest)
            self.slots[self.slot] = digest & ~LOW_HALF | node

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
