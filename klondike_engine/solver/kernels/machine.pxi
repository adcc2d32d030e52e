# Machine words, sets of cards and raw memory. machine.pyi describes them to mypy.

cdef extern from *:
    """
    #include <math.h>
    #include <stdlib.h>
    #include <string.h>
    #ifdef __linux__
    #include <sys/mman.h>
    #define advise_large_pages(start, bytes) madvise((void *)((size_t)(start) & ~(size_t)4095), bytes, MADV_HUGEPAGE)
    #else
    #define advise_large_pages(start, bytes)
    #endif
    #define highest_bit(mask) (63 - __builtin_clzll(mask))
    #define prefetch_word(words, at) __builtin_prefetch((words) + (at))
    typedef unsigned __int128 card_set __attribute__((aligned(8)));
    """
    ctypedef unsigned long long CardSet "card_set"
    double exp(double)
    double sqrt(double)
    void* calloc(size_t, size_t)
    void free(void*)
    void copy_bytes "memcpy"(void*, void*, size_t)
    void advise_large_pages(void*, size_t)
    long long lowest "__builtin_ctzll"(unsigned long long)
    long long highest "highest_bit"(unsigned long long)
    void prefetch "prefetch_word"(unsigned long long*, long long)
    int PyBUF_WRITABLE
    int PyObject_GetBuffer(object, Py_buffer*, int) except -1
    void PyBuffer_Release(Py_buffer*)

ctypedef unsigned long long Word
ctypedef unsigned int Half
ctypedef long long Int
ctypedef bint Flag
ctypedef double Real
ctypedef float Float
ctypedef short Short
ctypedef Word* Words
ctypedef Half* Halves
ctypedef Short* Shorts
ctypedef Real* Reals
ctypedef Float* Floats
ctypedef CardSet* CardSets
ctypedef unsigned char* Bytes


cdef class Block:
    cdef Words words
    cdef Int size

    def __cinit__(self, Int size):
        self.size = size
        self.words = <Words>calloc(size, sizeof(Word))
        if not self.words:
            raise MemoryError

    def __dealloc__(self):
        free(self.words)

    cdef Words words_from(self, Int start) noexcept:
        return self.words + start

    cdef void use_large_pages(self) noexcept:
        advise_large_pages(self.words, self.size * sizeof(Word))


cdef class Arrays:
    cdef list blocks

    def __cinit__(self):
        self.blocks = []

    cdef Words of_words(self, Int size) except NULL:
        cdef Block block = Block(size)
        self.blocks.append(block)
        return block.words

    cdef CardSets of_sets(self, Int size) except NULL:
        return <CardSets>self.of_words(2 * size)

    cdef Reals of_reals(self, Int size) except NULL:
        return <Reals>self.of_words(size)

    cdef Floats of_floats(self, Int size) except NULL:
        return <Floats>self.of_words((size + 1) // 2)

    cdef Halves of_halves(self, Int size) except NULL:
        return <Halves>self.of_words((size + 1) // 2)

    cdef Shorts of_shorts(self, Int size) except NULL:
        return <Shorts>self.of_words((size + 3) // 4)

    cdef Bytes of_bytes(self, Int size) except NULL:
        return <Bytes>self.of_words((size + 7) // 8)


cdef Bytes bytes_in(object array, Int size) except NULL:
    cdef Py_buffer view
    PyObject_GetBuffer(array, &view, PyBUF_WRITABLE)
    cdef Bytes start = <Bytes>view.buf if view.len == size else NULL
    PyBuffer_Release(&view)
    if not start:
        raise ValueError(f"The array must have {size} bytes.")
    return start


cdef Words words_in(object array, Int size) except NULL:
    return <Words>bytes_in(array, size * sizeof(Word))


cdef inline Bytes bytes_from(Bytes items, Int start) noexcept:
    return items + start


cdef inline Halves halves_from(Halves items, Int start) noexcept:
    return items + start


cdef inline Shorts shorts_from(Shorts items, Int start) noexcept:
    return items + start


cdef inline Word bit(Int index) noexcept:
    return 1ULL << index


cdef inline Int count(Word mask) noexcept:
    # Not every processor that we build for has an instruction for this.
    mask -= mask >> 1 & 0x5555555555555555ULL
    mask = (mask & 0x3333333333333333ULL) + (mask >> 2 & 0x3333333333333333ULL)
    return ((mask + (mask >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56


cdef inline Word scramble(Word word) noexcept:
    word *= 0x9E3779B97F4A7C15ULL
    return word ^ word >> 32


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
