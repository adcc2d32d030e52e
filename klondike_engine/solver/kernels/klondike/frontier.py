"""Every position that a search has reached, with a queue of those that it has yet to expand."""

import cython

from klondike_engine.solver.kernels.containers import FIRST_SLOTS, NODES_WORTH_LARGE_PAGES, BucketQueue, HashTable
from klondike_engine.solver.kernels.klondike.board import BOARD_WORDS, Bitboard, stored_cursor
from klondike_engine.solver.kernels.klondike.talon import Talon
from klondike_engine.solver.kernels.machine import Block, Flag, Int, Word, Words, count, scramble

# A node is a board, then one word that holds its parent and the next node in its queue. Nodes count from 1.
LINKS = cython.declare(Int, BOARD_WORDS)
NODE_WORDS = cython.declare(Int, BOARD_WORDS + 1)
# Most searches end within a small block, which is far quicker to get from the system than the whole allowance.
FIRST_NODES = cython.declare(Int, 512)
LEAST_WORDS = cython.declare(Int, 4096)
MOST_WORDS = cython.declare(Int, 1 << 32)
PRIORITIES = cython.declare(Int, 2048)


@cython.final
@cython.cclass
class Frontier:
    talon: Talon
    nodes: Words
    size: Int
    capacity: Int
    most_nodes: Int
    table: HashTable
    queue: BucketQueue
    memory: Block

    def __init__(self, talon: Talon, most_bytes: Int) -> None:
        words: Int = min(max(most_bytes // 8, LEAST_WORDS), MOST_WORDS)
        slots: Int = FIRST_SLOTS
        while slots * 6 <= words:
            slots *= 2
        self.talon = talon
        self.most_nodes = (words - slots) // NODE_WORDS - 1
        self.table = HashTable(slots)
        self.queue = BucketQueue(PRIORITIES)
        self.queue.stride = NODE_WORDS
        self.size = 0
        self.move_nodes(FIRST_NODES)

    @cython.cfunc
    def move_nodes(self, capacity: Int) -> cython.void:
        memory: Block = Block((capacity + 1) * NODE_WORDS)
        index: Int
        for index in range(NODE_WORDS, (self.size + 1) * NODE_WORDS):
            memory.words[index] = self.nodes[index]
        self.memory, self.nodes, self.capacity = memory, memory.words, capacity
        self.queue.links = memory.words_from(LINKS)

    @cython.cfunc
    def clear(self) -> cython.void:
        self.size = 0
        self.queue.clear()
        self.table.clear()

    @cython.cfunc
    @cython.inline
    def make_room(self) -> Flag:
        """Whether another node can be added."""
        if self.size == self.capacity < self.most_nodes:
            self.move_nodes(self.most_nodes)
        if self.size == NODES_WORTH_LARGE_PAGES:
            self.memory.use_large_pages()
        return self.size < self.capacity and self.table.make_room(self.size + 1)

    @cython.cfunc
    @cython.inline
    def load(self, node: Int, board: Bitboard) -> cython.void:
        board.load(self.nodes, node * NODE_WORDS)

    @cython.cfunc
    @cython.inline
    def parent(self, node: Int) -> Int:
        return self.nodes[node * NODE_WORDS + LINKS] >> 32

    @cython.cfunc
    @cython.inline
    def expect(self, board: Bitboard) -> cython.void:
        """A hint that the board will soon be added."""
        self.table.expect(self.digest(board))

    @cython.cfunc
    def add(self, board: Bitboard, parent: Word) -> Int:
        """The new node; or 0 if a position at least as good is already here. There must be room."""
        node: Int = self.table.find(self.digest(board))
        while node:
            if board.has_same_cards(self.nodes, node * NODE_WORDS) and self.talon.is_no_worse(
                stored_cursor(self.nodes, node * NODE_WORDS), board.cursor, count(board.unmoved & board.deal.ordered)
            ):
                return 0
            node = self.table.find_next()
        self.size += 1
        self.table.put(self.size)
        board.store(self.nodes, self.size * NODE_WORDS)
        self.nodes[self.size * NODE_WORDS + LINKS] = parent << 32
        return self.size

    @cython.cfunc
    @cython.inline
    def digest(self, board: Bitboard) -> Word:
        # Boards that differ only in the cursor must meet in the table, wherever one cursor can beat another.
        return scramble(board.digest() ^ board.cursor) if board.deal.under else board.digest()
