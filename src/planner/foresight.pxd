# What a dealer will deal, where the play cannot change it: a script, or a fair dealer's seed.

from libc.stdint cimport int8_t, uint8_t

from rules.bits cimport CELLS, ONE, SIZE, Plane, Word, lowest_cell
from rules.board cimport FOURS, ONES, SOLID_DIGIT, TWOS, grays, write_number
from rules.luck cimport (
    DEALT_DISC, DEALT_GRAY, RISEN_GRAY, START_GRAY, fair_disc, fair_number, open_stream, stream_of,
    subject,
)
from rules.origins cimport Origins, take_subject
from rules.position cimport Position, count_drop
from rules.rules cimport Rules

ctypedef struct Foresight:
    Word key                # of the seed
    int first_level         # of the game, from which its rows are counted
    bint scripted
    const int8_t* discs     # -n for a gray that hides n
    const uint8_t* numbers  # under the first board's cells in reading order, then each risen row's
    Py_ssize_t disc_count
    Py_ssize_t number_count

ctypedef struct Drop:  # all that a turn depends on, besides the board and the column
    int disc
    int hidden              # under that disc, if it is a gray
    bint rises
    bint out_of_rows        # a row is due, but the script has none
    Plane row[FOURS + 1]    # the numbers of the row that rises


cdef inline int foreseen_disc(const Foresight* foresight, int n, const Rules* rules) noexcept nogil:
    """The game's n-th disc, or 0 if the script has none."""
    cdef Word stream = open_stream(foresight.key, <Word>n, DEALT_DISC)
    if not foresight.scripted:
        return fair_disc(&stream, rules)
    if n > foresight.disc_count:
        return 0
    return SOLID_DIGIT if foresight.discs[n - 1] < 0 else foresight.discs[n - 1]


cdef inline int foreseen_number(const Foresight* foresight, Word gray) noexcept nogil:
    """The number under the gray with this subject, or 0 if the script has none."""
    cdef Word stream = stream_of(foresight.key, gray)
    if not foresight.scripted:
        return fair_number(&stream)
    cdef Py_ssize_t n = gray >> 4, slot = gray & 15
    if slot == DEALT_GRAY:
        return abs(<int>foresight.discs[n - 1]) if 0 < n <= foresight.disc_count else 0
    cdef Py_ssize_t index = n if slot == START_GRAY else CELLS + SIZE * (n - 1) + slot - RISEN_GRAY
    return foresight.numbers[index] if index < foresight.number_count else 0


cdef inline bint hide_numbers(
    Plane* board, Origins origins, const Foresight* foresight
) noexcept nogil:
    """Let each gray of a game's board carry its number, and return whether all are known."""
    cdef Plane cell, left = grays(board)
    cdef Word number
    while left:
        cell = lowest_cell(left)
        number = foreseen_number(foresight, take_subject(&origins, left, cell))
        if not number:
            return False
        write_number(board, cell, number)
        left ^= cell
    return True


cdef inline Drop foreseen_drop(
    const Foresight* foresight, const Position* position, int n
) noexcept nogil:
    """The game's n-th drop, from this position."""
    cdef Drop drop
    cdef Word row = position.level - foresight.first_level + 1, number
    cdef int column
    drop.disc, drop.hidden = position.disc, 0
    if drop.disc == SOLID_DIGIT:
        drop.hidden = foreseen_number(foresight, subject(<Word>n, DEALT_GRAY))
    drop.rises, drop.out_of_rows = position.drops_left == 1, False
    drop.row[ONES] = drop.row[TWOS] = drop.row[FOURS] = 0
    for column in range(SIZE if drop.rises else 0):
        number = foreseen_number(foresight, subject(row, RISEN_GRAY + column))
        write_number(&drop.row[0], ONE << (8 * column), number)
        if not number:
            drop.rises, drop.out_of_rows = False, True
    return drop


cdef inline void pass_drop(
    Position* position, const Drop* drop, int n, const Foresight* foresight, const Rules* rules
) noexcept nogil:
    """Move all but the board past the n-th drop. No disc is then in hand if the script is over."""
    count_drop(position, drop.rises, rules)
    if not drop.out_of_rows:
        position.disc = foreseen_disc(foresight, n + 1, rules)


cdef inline int last_foreseen_drop(
    const Foresight* foresight, Position position, int drops, int limit, const Rules* rules
) noexcept nogil:
    """The number of the script's last drop, or `limit` if that comes first."""
    cdef Drop drop
    if not foresight.scripted:
        return limit
    while position.disc and drops < limit:
        drops += 1
        drop = foreseen_drop(foresight, &position, drops)
        pass_drop(&position, &drop, drops, foresight, rules)
    return drops
