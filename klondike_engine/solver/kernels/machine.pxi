# What machine.py defines, in C.

from libc.math cimport exp, sqrt
from libc.stdlib cimport calloc, free

ctypedef unsigned long long Word
ctypedef long long Int
ctypedef bint Flag
ctypedef Word* Words
ctypedef double Real
ctypedef Real* Reals
ctypedef float Float
ctypedef Float* Floats

cdef extern from *:
    """
    #ifdef _MSC_VER
    #include <intrin.h>
    static __inline int lowest_bit(unsigned long long m) { unsigned long i; _BitScanForward64(&i, m); return i; }
    static __inline int highest_bit(unsigned long long m) { unsigned long i; _BitScanReverse64(&i, m); return i; }
    #define prefetch_word(words, at)
    #else
    #define prefetch_word(words, at) __builtin_prefetch((words) + (at))
    #define lowest_bit(m) __builtin_ctzll(m)
    #define highest_bit(m) (63 - __builtin_clzll(m))
    #endif

    #ifdef __linux__
    #include <sys/mman.h>
    #define advise_large_pages(start, bytes) madvise((void *)((size_t)(start) & ~(size_t)4095), bytes, MADV_HUGEPAGE)
    #else
    #define advise_large_pages(start, bytes)
    #endif
    """
    Int lowest "lowest_bit"(Word mask)
    Int highest "highest_bit"(Word mask)
    void prefetch "prefetch_word"(Words words, Int at)
    void advise_large_pages(void* start, size_t bytes)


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

    cdef Reals reals_from(self, Int start) noexcept:
        return <Reals>self.words + start

    cdef Floats floats_from(self, Int start) noexcept:
        return <Floats>self.words + start

    cdef void use_large_pages(self) noexcept:
        advise_large_pages(self.words, self.size * sizeof(Word))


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
