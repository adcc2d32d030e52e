# What cardsets.py defines, in C.

from libc.string cimport memcpy

cdef extern from *:
    """
    typedef unsigned __int128 card_set __attribute__((aligned(8)));
    """
    ctypedef unsigned long long CardSet "card_set"

ctypedef CardSet* CardSets
ctypedef unsigned char* Bytes


cdef class Arrays:
    cdef list blocks

    def __cinit__(self):
        self.blocks = []

    cdef Words of_words(self, Int size) except NULL:
        cdef Block block = Block(size + 1)
        self.blocks.append(block)
        return block.words

    cdef CardSets of_sets(self, Int size) except NULL:
        return <CardSets>self.of_words(2 * size)

    cdef Bytes of_bytes(self, Int size) except NULL:
        return <Bytes>self.of_words(size // 8)


cdef inline void copy_bytes(Bytes target, Bytes source, Int size) noexcept:
    memcpy(target, source, size)


cdef inline CardSet only(Int card) noexcept:
    return <CardSet>1 << card


cdef inline Flag has(CardSet cards, Int card) noexcept:
    return (<Word>(cards >> 64) if card & 64 else <Word>cards) >> (card & 63) & 1


cdef inline Int first(CardSet cards) noexcept:
    return lowest(<Word>cards) if <Word>cards else 64 + lowest(<Word>(cards >> 64))


cdef inline Int size_of(CardSet cards) noexcept:
    return count(<Word>cards) + count(<Word>(cards >> 64))


cdef inline Word hash_of(CardSet cards, Word salt) noexcept:
    return scramble(scramble(scramble(scramble(<Word>(cards >> 64) | salt << 16 | 1 << 15)) ^ <Word>cards))
