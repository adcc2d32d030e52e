"""Every position that a search has reached, with a queue of those that it has yet to expand."""

import cython

from klondike_engine.solver.kernels.klondike.board import BOARD_WORDS, Board, stored_cursor
from klondike_engine.solver.kernels.klondike.talon import Talon
from klondike_engine.solver.kernels.machine import Block, Flag, Int, Word, Words, count, prefetch, scramble

# A node is a board, then one word that holds its parent and the next node in its queue. Nodes count from 1.
LINKS = cython.declare(Int, BOARD_WORDS)
NODE_WORDS = cython.declare(Int, BOARD_WORDS + 1)
LOW_HALF = cython.declare(Word, 0xFFFFFFFF)
# Most searches end within a small block, which is far quicker to get from the system than the whole allowance.
FIRST_WORDS = cython.declare(Int, 4096)
MOST_WORDS = cython.declare(Int, 1 << 32)

PRIORITIES = cython.declare(Int, 2048)
FIRST_SLOTS = cython.declare(Int, 512)
SLOTS_WORTH_LARGE_PAGES = cython.declare(Int, 1 << 17)


@cython.final
@cython.cclass
class Frontier:
    talon: Talon
    nodes: Words
    size: Int
    capacity: Int
    slots: Words  # a hash table of nodes, each with the top half of its digest
    slot_count: Int
    most_slots: Int
    queues: Words  # for each priority, the latest node
    best: Int
    scratch: Board
    queue_memory: Block
    memory: Block
    word_count: Int
    most_words: Int

    def __init__(self, talon: Talon, most_bytes: Int) -> None:
        self.talon = talon
        self.scratch = Board(talon.deal)
        self.queue_memory = Block(PRIORITIES)
        self.queues = self.queue_memory.words
        self.most_words = min(max(most_bytes // 8, FIRST_WORDS), MOST_WORDS)
        self.size = 0
        self.move_to(FIRST_WORDS)
        self.clear()

    @cython.cfunc
    def move_to(self, words: Int) -> cython.void:
        """Share a new block between the hash table and the nodes, and copy the nodes there."""
        memory: Block = Block(words)
        self.most_slots = FIRST_SLOTS
        while self.most_slots * 6 <= words:
            self.most_slots *= 2
        nodes: Words = memory.words_from(self.most_slots)
        index: Int
        for index in range(NODE_WORDS, (self.size + 1) * NODE_WORDS):
            nodes[index] = self.nodes[index]
        self.memory, self.word_count = memory, words
        self.slots, self.nodes = memory.words, nodes
        self.capacity = min((words - self.most_slots) // NODE_WORDS - 1, self.most_slots * 3 // 4)

    @cython.cfunc
    def clear(self) -> cython.void:
        index: Int
        for index in range(PRIORITIES):
            self.queues[index] = 0
        self.best = PRIORITIES
        self.size = 0
        self.rehash(FIRST_SLOTS)

    @cython.cfunc
    @cython.inline
    def make_room(self) -> Flag:
        """Whether another node can be added."""
        if self.size == self.capacity and self.word_count < self.most_words:
            self.move_to(self.most_words)
            self.rehash(self.slot_count)
        return self.size < self.capacity

    @cython.cfunc
    @cython.inline
    def load(self, node: Int, board: Board) -> cython.void:
        board.load(self.nodes, node * NODE_WORDS)

    @cython.cfunc
    @cython.inline
    def parent(self, node: Int) -> Int:
        return self.nodes[node * NODE_WORDS + LINKS] >> 32

    @cython.cfunc
    @cython.inline
    def expect(self, board: Board) -> cython.void:
        """A hint that the board will soon be added."""
        prefetch(self.slots, self.digest(board) & (self.slot_count - 1))

    @cython.cfunc
    def add(self, board: Board, parent: Word) -> Int:
        """The new node; or 0 if a position at least as good is already here. There must be room."""
        if self.size * 2 >= self.slot_count and self.slot_count < self.most_slots:
            self.rehash(min(self.slot_count * 4, self.most_slots))
        digest: Word = self.digest(board)
        slot: Int = digest & (self.slot_count - 1)
        while self.slots[slot]:
            if (self.slots[slot] ^ digest) >> 32 == 0:
                at: Int = (self.slots[slot] & LOW_HALF) * NODE_WORDS
                if board.has_same_cards(self.nodes, at) and self.talon.is_no_worse(
                    stored_cursor(self.nodes, at), board.cursor, count(board.unmoved & board.deal.ordered)
                ):
                    return 0
            slot = (slot + 1) & (self.slot_count - 1)
        self.size += 1
        self.slots[slot] = digest & ~LOW_HALF | self.size
        board.store(self.nodes, self.size * NODE_WORDS)
        self.nodes[self.size * NODE_WORDS + LINKS] = parent << 32
        return self.size

    @cython.cfunc
    @cython.inline
    def push(self, node: Int, priority: Int) -> cython.void:
        """Queue a node. The lowest priority comes out first, and within it the latest node."""
        at: Int = node * NODE_WORDS + LINKS
        self.nodes[at] = self.nodes[at] & ~LOW_HALF | self.queues[priority]
        self.queues[priority] = node
        self.best = min(self.best, priority)

    @cython.cfunc
    def pop(self) -> Int:
        """0 if the queue is empty."""
        while self.best < PRIORITIES:
            node: Int = self.queues[self.best]
            if node:
                self.queues[self.best] = self.nodes[node * NODE_WORDS + LINKS] & LOW_HALF
                return node
            self.best += 1
        return 0

    @cython.cfunc
    @cython.inline
    def digest(self, board: Board) -> Word:
        # Boards that differ only in the cursor must meet in the table, wherever one cursor can beat another.
        return scramble(board.digest() ^ board.cursor) if board.deal.under else board.digest()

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
            self.load(node, self.scratch)
            digest: Word = self.digest(self.scratch)
            slot = digest & (slot_count - 1)
            while self.slots[slot]:
                slot = (slot + 1) & (slot_count - 1)
            self.slots[slot] = digest & ~LOW_HALF | node
