# Between NumPy's arrays and the core's. Positions and games are rows of 64-bit words.

from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer

from batch.positions cimport Positions
from rules.bits cimport Word
from rules.position cimport Position


cdef new_array(shape, str dtype):
    import numpy  # only on use, since all but batches do without
    return numpy.empty(shape, dtype)


cdef new_positions(Py_ssize_t size):
    return new_array((size, sizeof(Position) // sizeof(Word)), "uint64")


cdef void* memory_of(array, Py_ssize_t size, int flags=0) except? NULL:
    """The bytes of an array that must have so many. They last as long as the array."""
    cdef Py_buffer view
    PyObject_GetBuffer(array, &view, PyBUF_C_CONTIGUOUS | flags)
    cdef void* memory = view.buf
    cdef Py_ssize_t found = view.len
    PyBuffer_Release(&view)
    require(found == size, "arrays whose sizes agree")
    return memory


cdef void* room_in(array) except? NULL:
    return memory_of(array, array.nbytes, PyBUF_WRITABLE)


cdef Positions positions_in(rows) except *:
    cdef Py_ssize_t size, words
    size, words = rows.shape
    cdef Py_ssize_t stride = words * sizeof(Word)
    require(stride >= <Py_ssize_t>sizeof(Position), "a position in each row")
    return Positions(<char*>memory_of(rows, size * stride), size, stride)
