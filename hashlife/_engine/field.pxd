from libc.stdint cimport int64_t

from hashlife._engine.kernel cimport life_rule


cdef extern from "field.h" nogil:
    enum:
        FIELD_TILES, FIELD_TILE, FIELD_SIDE, FIELD_STEP, FIELD_STRIDE, FIELD_MOST_STEPS

    ctypedef struct field_cell:
        int64_t x, y

    ctypedef struct field_box:
        int left, top, right, bottom

    ctypedef struct field_fleet:
        int lifted, dx, dy, count
        field_cell *cells

    ctypedef struct field_kernel:
        pass

    ctypedef struct life_field:
        int now, steps, population, flying_population, fleet_count
        int64_t work
        const life_rule *rule
        field_kernel kernel
        field_fleet *fleets

    field_kernel field_kernel_called(const char *name)
    void field_start(life_field *field, const field_cell *cells, int count, int64_t dx, int64_t dy)
    bint field_stride(life_field *field)
    bint field_is_asleep(life_field *field)
    void field_stop(life_field *field)
    bint field_show(life_field *field, int generation)
    int field_list(life_field *field, int buffer, field_box tiles, field_cell *cells)
    bint field_is_alive(life_field *field, int64_t x, int64_t y)
    bint field_is_flying(const field_fleet *fleet, int step)
    field_box field_path(const field_fleet *fleet, int first, int last, int margin)
