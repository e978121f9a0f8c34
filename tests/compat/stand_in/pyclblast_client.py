"""A program for PyPI's pyclblast."""

import numpy
import pyclblast
import pyopencl
from pyopencl.array import to_device

context = pyopencl.create_some_context(interactive=False)
queue = pyopencl.CommandQueue(context)
pyclblast.override_parameters(context.devices[0], "Xdot", 32, {"WGS1": 64, "WGS2": 32})

for dtype in (numpy.float16, numpy.float32, numpy.complex128):
    a = to_device(queue, numpy.array([[1, 2, 3], [4, 5, 6]], dtype))
    c = to_device(queue, numpy.zeros((2, 2), dtype))
    pyclblast.gemm(queue, 2, 2, 3, a, a, c, a_ld=3, b_ld=3, c_ld=2, b_transp=True).wait()
    assert c.get().tolist() == [[14, 32], [32, 77]], c
