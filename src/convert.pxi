# Between Python's values and the core's structs.
#
# The API gives the helpful errors. The checks here only keep a direct call from crashing.

from cpython.exc cimport PyErr_CheckSignals
from cpython.unicode cimport PyUnicode_AsUTF8AndSize, PyUnicode_DecodeASCII
from libc.math cimport ceil, ldexp, sqrt
from libc.stdint cimport INT64_MAX, uint8_t
from libc.string cimport memcpy

from bits cimport BOTTOM_ROW, CELLS, SIZE, Plane
from board cimport FILLED, SOLID_DIGIT, landing_cells, read_digits, write_digits
from dealer cimport Dealer
from origins cimport reading_index
from position cimport Position, landing_cell
from rules cimport GRAY_DISC, MOST_WAVES, NUMBERS, Rules
from steps cimport Lineage, first_in_reading_order
from watch cimport WORK_BETWEEN_CHECKS, Watch

from drop7._cancel import raise_if_cancelled
from drop7.errors import Drop7Error, SearchLimitError

cdef Plane[MOST_WAVES + 1] wave_points
for number in range(MOST_WAVES + 1):
    wave_points[number] = <Plane>sqrt(49 * number**5)  # exact: far below 2**53


cdef int require(bint holds, str what) except -1:
    if not holds:
        raise Drop7Error(f"the core needs {what}")
    return 0


cdef Plane odds(double chance) except? 1:
    require(0 <= chance <= 1, "a chance from 0 to 1")
    return <Plane>ceil(ldexp(chance, 53))


cdef int read_rules(Rules* rules, tuple packed) except -1:
    cdef double gray_share
    rules.first_drops, rules.least_drops, gray_share, rules.level_bonus, rules.clear_bonus = packed
    require(0 < rules.least_drops <= rules.first_drops, "a drop in each level")
    rules.gray_odds = odds(gray_share)
    rules.discs = (NUMBERS if gray_share < 1 else 0) | (GRAY_DISC if gray_share > 0 else 0)
    rules.wave_points = wave_points
    return 0


cdef int read_board(Plane* board, str code) except -1:
    cdef Py_ssize_t length
    cdef const char* digits = PyUnicode_AsUTF8AndSize(code, &length)
    require(length == CELLS, "49 digits")
    read_digits(board, <const uint8_t*>digits)
    require(not board[FILLED] & (board[FILLED] + BOTTOM_ROW), "a board with no floating disc")
    return 0


cdef str board_code(Plane* board):
    cdef uint8_t[CELLS] digits
    write_digits(board, digits, c"0")
    return PyUnicode_DecodeASCII(<char*>digits, CELLS, NULL)


cdef int read_position(Position* position, Rules* rules, tuple packed) except -1:
    """Read a position in which the game goes on."""
    code, position.disc, position.drops_left, position.level, packed_rules = packed
    read_board(position.board, code)
    read_rules(rules, packed_rules)
    require(0 <= position.disc <= SOLID_DIGIT and 0 < position.level < 2**30, "a disc and a level")
    require(position.drops_left > 0 and landing_cells(&position.board[0]), "an unfinished game")
    return 0


cdef int require_drop(Position* position, int column) except -1:
    require(position.disc != 0, "a disc in hand")
    return require(0 <= column < SIZE and landing_cell(position, column), "an open column")


cdef int read_lineage(Lineage* lineage, bytes packed) except -1:
    require(len(packed) == sizeof(Lineage), "a lineage of its own making")
    memcpy(lineage, <const char*>packed, sizeof(Lineage))
    return 0


cdef bytes packed_lineage(const Lineage* lineage):
    return (<const char*>lineage)[:sizeof(Lineage)]


cdef tuple cell_of(Plane cell):
    cdef int index = reading_index(cell)
    return index // SIZE, index % SIZE


cdef tuple cells_of(Plane plane):
    """The (row, column) of each cell, in reading order."""
    cdef list cells = []
    cdef Plane cell
    while plane:
        cell = first_in_reading_order(plane)
        cells.append(cell_of(cell))
        plane ^= cell
    return tuple(cells)


cdef int check_watch(Watch* watch) except -1 nogil:
    with gil:
        if watch.work > watch.deadline:
            raise SearchLimitError(
                f"the dealer's search passed its limit of {watch.limit:,} waves; "
                "give EvilDealer a higher limit, or None"
            )
        PyErr_CheckSignals()
        raise_if_cancelled()
    watch.next_check = min(watch.work + WORK_BETWEEN_CHECKS, watch.deadline)
    return 0


cdef int start_watch(Watch* watch, limit) except -1:
    watch.limit = INT64_MAX // 2 if limit is None else min(limit, INT64_MAX // 2)
    watch.work = 0
    watch.next_check = WORK_BETWEEN_CHECKS
    watch.deadline = INT64_MAX // 2
    watch.check = check_watch
    return 0


cdef int read_dealer(Dealer* dealer, tuple packed) except -1:
    malice, limit = packed
    dealer.malice = odds(malice)
    return start_watch(&dealer.watch, limit)
