"""The compiled core of drop7. It is private: use the classes of the `drop7` package.

The rules are inline functions in the .pxd files beside this one. The .pxi files wrap them for
Python. Everything that crosses is a plain value, so any build can go on from any other.
"""

from bits cimport cpu_lanes
from rules cimport MOST_DROPS
from turn cimport LOST

include "convert.pxi"
include "turns.pxi"
include "movers.pxi"
include "games.pxi"
include "batches.pxi"
include "learned.pxi"
include "training.pxi"

MAX_DROPS = MOST_DROPS
LOST_VALUE = LOST


def widest_lanes():
    """The lanes of the widest build that this CPU can run."""
    return cpu_lanes()
