"""The processor time of another process."""

import ctypes


def cpu_clock(process):
    """For time.clock_gettime."""
    clock = ctypes.c_int()
    assert ctypes.CDLL(None).clock_getcpuclockid(process.pid, ctypes.byref(clock)) == 0
    return clock.value
