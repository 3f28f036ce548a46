# The transposition table: what has been proven about the boards between drops.
#
# An entry holds its whole board, so a collision can lose a proof but never invent one. The part in
# use starts small and doubles as it fills, so an easy problem touches little memory.

from libc.stdint cimport uint8_t
from libc.string cimport memcmp, memcpy, memset

from rules.bits cimport ALL_CELLS, Plane, Word, popcount
from rules.board cimport CRACKED, FILLED, FOURS, ONES, TWOS, blanks, grays
from rules.luck cimport mix
from solver.undecided cimport Node

cdef enum:
    MOST_BLANKS = 8  # that a key can hold
    FIRST_ENTRIES = 64
    NEVER = 255

ctypedef struct Key:
    Plane cells[4]  # four bits a cell, and the drop in a spare byte
    Word sets       # a byte a blank

ctypedef struct Entry:
    Key key
    uint8_t holds_through  # the player gets through this drop
    uint8_t ends_by        # the dealer can end the game by this one
    uint8_t may_end_by     # and could by this one, with hindsight
    uint8_t disc           # with which it did so, or 0

ctypedef struct Table:
    Entry* entries
    int capacity  # a power of two
    int size      # of the part in use, likewise
    int stores    # counted while it can still grow


cdef inline void begin_table(Table* table, Entry* entries, int capacity) noexcept nogil:
    table.entries, table.capacity = entries, capacity
    table.size, table.stores = min(capacity, FIRST_ENTRIES), 0
    memset(entries, 0, table.size * sizeof(Entry))  # drops count from 1, so no key is all zeros


cdef inline Key key_of(Node* node, int drop) noexcept nogil:
    cdef Key key
    cdef Plane* board = node.turn
    cdef Plane empty = ALL_CELLS & ~board[FILLED]
    cdef int blank
    # A cell reads as its digit, with a blank as 0 and an empty cell as 10.
    key.cells[0] = board[ONES] | board[CRACKED] | (<Word>drop << 56)
    key.cells[1] = board[TWOS] | empty
    key.cells[2] = board[FOURS]
    key.cells[3] = grays(board) | empty
    key.sets = 0
    for blank in range(popcount(blanks(board))):
        key.sets |= <Word>node.sets[blank] << (8 * blank)
    return key


cdef inline Entry* slot_of(const Table* table, const Key* key) noexcept nogil:
    cdef Word low = mix(mix(key.cells[0]) ^ key.cells[1])
    cdef Word high = mix(mix(key.cells[2]) ^ key.cells[3])
    return &table.entries[mix(low + 3 * high + key.sets) & (table.size - 1)]


cdef inline Entry recall(const Table* table, Key key) noexcept nogil:
    """A copy of the key's entry, or a new one that proves nothing."""
    cdef Entry entry = slot_of(table, &key)[0]
    if memcmp(&entry.key, &key, sizeof(Key)):
        entry.key = key
        entry.holds_through = entry.disc = 0
        entry.ends_by = entry.may_end_by = NEVER
    return entry


cdef inline void remember(Table* table, const Entry* entry) noexcept nogil:
    if table.size < table.capacity:
        table.stores += 1
        if 2 * table.stores > table.size:
            # Each entry now belongs in one half or the other, and does no harm in the wrong one.
            memcpy(&table.entries[table.size], table.entries, table.size * sizeof(Entry))
            table.size *= 2
    slot_of(table, &entry.key)[0] = entry[0]
