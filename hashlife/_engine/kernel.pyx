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
    """A `life_rule`, as kernel_types.h describes it."""

    def __init__(self, kind, terms=0, gates=(), output=0):
        if len(gates) > LIFE_MAX_GATES:
            raise ValueError("the rule needs more gates than the kernel has")
        self.rule.kind, self.rule.gate_count, self.rule.output = kind, len(gates), output
        self.rule.terms = terms
        for pairs in range(5):
            self.rule.used |= (terms >> 4 * pairs & 15 != 0) << pairs
        for i, gate in enumerate(gates):
            self.rule.gates[i] = gate
