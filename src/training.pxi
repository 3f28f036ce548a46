# One thread's part in training a net.

from bits cimport Plane
from gradient cimport round_weights
from luck cimport mix
from position cimport Position
from rules cimport Rules
from selfplay cimport LARGEST_POOL, LONGEST_GAME, Pupil, note_lesson, play_lessons, study

LONGEST_TRAINING_GAME = LONGEST_GAME


cdef class Learner:
    """Plays games and learns from them. Learners share a network, and the floats behind it.

    `floats` has a row each for the weights, their momentum and their variance.
    """

    cdef Network network
    cdef float[:, ::1] floats
    cdef bytearray memory, gradient
    cdef Pupil* pupil
    cdef Position start
    cdef Rules rules

    def __cinit__(
        self,
        Network network not None,
        float[:, ::1] floats not None,
        tuple start,
        bint hostile,
        Plane seed,
        int pool_size,
        float fading,
        float decay,
    ):
        cdef int size = network.net.at.end
        require(floats.shape[0] == 3 and floats.shape[1] >= size, "three floats for each weight")
        read_position(&self.start, &self.rules, start)
        self.network, self.floats = network, floats
        self.memory = bytearray(sizeof(Pupil) + 64)
        self.gradient = bytearray(size * sizeof(float) + 64)
        cdef Pupil* pupil = <Pupil*>cache_aligned(self.memory)
        self.pupil = pupil
        pupil.net, pupil.stream, pupil.fading = &network.net, mix(seed), fading
        pupil.pool_size = min(max(pool_size, 1), LARGEST_POOL)
        begin_judging(&pupil.judge, network, &self.rules, hostile)
        pupil.descent.weights = &floats[0, 0]
        pupil.descent.momentum = &floats[1, 0]
        pupil.descent.variance = &floats[2, 0]
        pupil.descent.gradient = <float*>cache_aligned(self.gradient)
        pupil.descent.decay = decay
        round_weights(network.net.weights, pupil.descent.weights, size)

    def play(self, int least_drops, float rate, int batch):
        """Learn from whole games until so many drops are played. Returns the games and drops."""
        cdef int length, games = 0, drops = 0
        self.pupil.descent.rate, self.pupil.batch = rate, batch
        with nogil:
            while drops < least_drops:
                length = play_lessons(self.pupil, self.start)
                study(self.pupil, length)
                games += 1
                drops += length
        return games, drops

    def review(self, list positions, list columns, float rate, int batch):
        """Learn from a game played elsewhere. A last position after the drops means it went on."""
        cdef Position now, reached
        cdef Rules unused
        cdef int index, drops = len(columns)
        require(drops <= min(len(positions), LONGEST_GAME), "a position for each column")
        for index in range(drops):
            read_position(&now, &unused, positions[index])
            require_drop(&now, columns[index])
            reached.drops_left = 0
            if index + 1 < len(positions):
                read_position(&reached, &unused, positions[index + 1])
            note_lesson(self.pupil, &self.pupil.lessons[index], &now, columns[index], &reached)
        self.pupil.descent.rate, self.pupil.batch = rate, batch
        with nogil:
            study(self.pupil, drops)
