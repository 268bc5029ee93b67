"""Chooses the vector kernel, and holds a rule in the form that the kernel runs."""


cdef extern from "kernels.h":
    int life_list_kernels(life_kernel *kernels)


cdef life_kernel[4] usable
cdef int usable_count = life_list_kernels(usable)
kernel = usable[0]


def kernel_names():
    """The kernels that this processor can run, fastest first."""
    return [usable[i].name.decode() for i in range(usable_count)]


def current_kernel():
    return kernel.name.decode()


def use_kernel(name):
    global kernel
    kernel = usable[<int>kernel_names().index(name)]


cdef class Circuit:
    """A `life_rule`, as kernel_types.h describes it, or two that take turns."""

    def __init__(self, first, second=None):
        fill(&self.rule, first)
        self.rule.next = self.second.next = &self.rule
        if second is not None:
            fill(&self.second, second)
            self.rule.next = &self.second


cdef fill(life_rule *rule, form):
    cdef bytes table
    cdef int cells
    rule.kind, rule.terms, rule.corners, gates, rule.output, table = form
    if len(gates) > LIFE_MAX_GATES:
        raise ValueError("the rule needs more gates than the kernel has")
    rule.gate_count = len(gates)
    for pairs in range(5):
        rule.used |= (rule.terms >> 4 * pairs & 15 != 0) << pairs
    for i, gate in enumerate(gates):
        rule.gates[i] = gate
    for cells in range(512):
        rule.deaths[cells >> 3 & 1 | cells >> 4 & 2][2 * (-cells & 7) + (cells >> 4 & 1)] |= (
            (not table[cells]) << (-(cells >> 6) & 7)
        )
