"""The queue and the hash table of every search. They hold *nodes*, which are numbers from 1 that fit half a word."""

import cython

from klondike_engine.solver.kernels.machine import Block, Flag, Int, Word, Words, highest, prefetch

LOW_HALF = cython.declare(Word, 0xFFFFFFFF)
FIRST_SLOTS = cython.declare(Int, 256)
NODES_WORTH_LARGE_PAGES = cython.declare(Int, 1 << 14)


@cython.final
@cython.cclass
class BucketQueue:
    """The lowest priority comes out first, and within it the latest node.

    Its owner says where the links are kept: a node's is the low half of `links[node * stride]`.
    """

    links: Words
    stride: Int
    heads: Words  # by priority, the latest node
    priorities: Int
    best: Int  # the priority of the node last popped, until a better one is pushed
    memory: Block

    def __init__(self, priorities: Int) -> None:
        self.memory = Block(priorities)
        self.heads = self.memory.words
        self.best = self.priorities = priorities

    @cython.cfunc
    def clear(self) -> cython.void:
        priority: Int
        for priority in range(self.best, self.priorities):
            self.heads[priority] = 0
        self.best = self.priorities

    @cython.cfunc
    @cython.inline
    def push(self, node: Int, priority: Int) -> cython.void:
        at: Int = node * self.stride
        self.links[at] = self.links[at] & ~LOW_HALF | self.heads[priority]
        self.heads[priority] = node
        self.best = min(self.best, priority)

    @cython.cfunc
    @cython.inline
    def pop(self) -> Int:
        """0 if the queue is empty."""
        while self.best < self.priorities:
            node: Int = self.heads[self.best]
            if node:
                self.heads[self.best] = self.links[node * self.stride] & LOW_HALF
                return node
            self.best += 1
        return 0


@cython.final
@cython.cclass
class HashTable:
    """Nodes by the top half of their digest. Its owner tells apart those that `find` and `find_next` offer."""

    slots: Words
    last: Int  # the last slot, whose bits are all set
    shift: Int  # from a digest to its first slot
    most_slots: Int
    digest: Word  # of the look-up under way
    slot: Int
    memory: Block

    def __init__(self, most_slots: Int) -> None:
        """`most_slots` is a power of two."""
        self.most_slots = most_slots
        self.take(Block(FIRST_SLOTS), FIRST_SLOTS)

    @cython.cfunc
    def clear(self) -> cython.void:
        slots: Words = self.slots
        slot: Int
        for slot in range(FIRST_SLOTS):
            slots[slot] = 0
        self.take(self.memory, FIRST_SLOTS)

    @cython.cfunc
    def take(self, memory: Block, slots: Int) -> cython.void:
        self.memory, self.slots = memory, memory.words
        self.last, self.shift = slots - 1, 64 - highest(slots)
        if slots > 4 * NODES_WORTH_LARGE_PAGES:
            memory.use_large_pages()

    @cython.cfunc
    @cython.inline
    def make_room(self, nodes: Int) -> Flag:
        """Whether it can hold so many in all. It grows when half full, and at its largest fills three quarters."""
        if 2 * nodes > self.last and self.last + 1 < self.most_slots:
            self.grow(min(4 << highest(2 * nodes), self.most_slots))
        return 4 * nodes <= 3 * (self.last + 1)

    @cython.cfunc
    def grow(self, slots: Int) -> cython.void:
        old: Block = self.memory
        old_slots: Int = self.last + 1
        self.take(Block(slots), slots)
        index: Int
        for index in range(old_slots):
            if old.words[index]:
                slot: Int = old.words[index] >> self.shift
                while self.slots[slot]:
                    slot = (slot + 1) & self.last
                self.slots[slot] = old.words[index]

    @cython.cfunc
    @cython.inline
    def expect(self, digest: Word) -> cython.void:
        """A hint that this will soon be looked up."""
        prefetch(self.slots, digest >> self.shift)

    @cython.cfunc
    @cython.inline
    def find(self, digest: Word) -> Int:
        """The first node that may have this digest, or 0."""
        self.digest = digest
        self.slot = (digest >> self.shift) - 1
        return self.find_next()

    @cython.cfunc
    @cython.inline
    def find_next(self) -> Int:
        slot: Int = (self.slot + 1) & self.last
        while self.slots[slot] and (self.slots[slot] ^ self.digest) >> 32:
            slot = (slot + 1) & self.last
        self.slot = slot
        return self.slots[slot] & LOW_HALF

    @cython.cfunc
    @cython.inline
    def put(self, node: Int) -> cython.void:
        """Where the look-up stopped: in the place of the node last offered, or in a free one."""
        self.slots[self.slot] = self.digest & ~LOW_HALF | node
