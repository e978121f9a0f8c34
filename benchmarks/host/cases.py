"""The work that compare.py times, and the process that does it.

    cases.py BLAS CASE ORDER

prints the seconds of one call. BLAS is the library, with LAPACK, whose Fortran routines it calls.
"""

import ctypes
import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

SECONDS_TO_MEASURE = 0.05
LEAST_CALLS = 3


@dataclass
class Problem:
    run: Callable[[], object]
    # The two sides of the equation that the result must satisfy, each times a vector.
    sides: Callable[[Array], tuple[Array, Array]]
    # Restores the inputs that a call overwrites.
    reset: Callable[[], object] = lambda: None


def times(matrix: Array, vector: Array) -> Array:
    """Uses no BLAS, so it can check one."""
    return np.asarray(np.einsum("ij,j->i", matrix, vector))


def fortran(
    name: str, *arguments: bytes | int | float | NDArray[np.generic]
) -> Callable[[], object]:
    """A call of the routine, as the loader would bind it for a program."""

    def by_address(argument: bytes | int | float | NDArray[np.generic]) -> object:
        if isinstance(argument, np.ndarray):
            return argument.ctypes.data_as(ctypes.c_void_p)
        if isinstance(argument, bytes):
            return argument
        is_integer = isinstance(argument, int)
        return ctypes.byref(
            ctypes.c_int(int(argument)) if is_integer else ctypes.c_double(argument)
        )

    routine = getattr(ctypes.CDLL(None), name)
    lengths = [ctypes.c_size_t(1) for argument in arguments if isinstance(argument, bytes)]
    passed = [*map(by_address, arguments), *lengths]
    return lambda: routine(*passed)


def product(a: Array, b: Array) -> Problem:
    return Problem(lambda: a @ b, lambda x: (times(a @ b, x), times(a, times(b, x))))


def solve(a: Array, b: Array) -> Problem:
    return Problem(
        lambda: np.linalg.solve(a, b[0]), lambda x: (times(a, np.asarray(np.linalg.solve(a, x))), x)
    )


def eigh(a: Array, b: Array) -> Problem:
    symmetric = a + a.T

    def sides(x: Array) -> tuple[Array, Array]:
        values, vectors = np.linalg.eigh(symmetric)
        return times(symmetric, times(vectors, x)), times(vectors, values * x)

    return Problem(lambda: np.linalg.eigh(symmetric), sides)


def dgemm(a: Array, b: Array) -> Problem:
    n = len(a)
    c = np.full_like(a, np.nan)
    run = fortran("dgemm_", b"N", b"N", n, n, n, 1.0, a, n, b, n, 0.0, c, n)
    return Problem(run, lambda x: (times(c, x), times(a, times(b, x))))


def dgesv(a: Array, b: Array) -> Problem:
    n = len(a)
    factors, solution = np.empty_like(a), np.empty(n)
    pivots, info = np.empty(n, np.int32), np.empty(1, np.int32)

    def reset() -> None:
        factors[:], solution[:] = a, b[0]

    run = fortran("dgesv_", n, 1, factors, n, pivots, solution, n, info)
    return Problem(run, lambda _: (times(a, solution), b[0]), reset)


def dsyevd(a: Array, b: Array) -> Problem:
    n = len(a)
    symmetric, vectors, values = a + a.T, np.empty_like(a), np.empty(n)
    work, integers = np.empty(2 * n * n + 70 * n + 1), np.empty(5 * n + 3, np.int32)
    spaces = (work, len(work), integers, len(integers))
    return Problem(
        fortran("dsyevd_", b"V", b"L", n, vectors, n, values, *spaces, np.empty(1, np.int32)),
        lambda x: (times(symmetric, times(vectors, x)), times(vectors, values * x)),
        lambda: np.copyto(vectors, symmetric),
    )


NUMPY_CASES = {case.__name__: case for case in (product, solve, eigh)}
CASES = NUMPY_CASES | {case.__name__: case for case in (dgemm, dgesv, dsyevd)}


def checked_problem(name: str, order: int) -> Problem:
    """Its first call, which may build kernels, is checked and not timed."""
    random = np.random.default_rng(order)
    a, b = (random.uniform(-1, 1, (order, order)).T for _ in range(2))
    problem = CASES[name](a, b)
    problem.reset()
    problem.run()
    left, right = problem.sides(random.uniform(-1, 1, order))
    # A solution's residual grows with the matrix's condition. One wrong element gives far more.
    if not np.abs(left - right).max() <= 1e-11 * order * np.abs(right).max():
        sys.exit(f"The result of {name} at order {order} is WRONG.")
    return problem


def median_seconds(problem: Problem) -> float:
    durations: list[float] = []
    end = time.perf_counter() + SECONDS_TO_MEASURE
    while len(durations) < LEAST_CALLS or time.perf_counter() < end:
        problem.reset()
        start = time.perf_counter()
        problem.run()
        durations.append(time.perf_counter() - start)
    return statistics.median(durations)


if __name__ == "__main__":
    ctypes.CDLL(sys.argv[1], ctypes.RTLD_GLOBAL)
    print(median_seconds(checked_problem(sys.argv[2], int(sys.argv[3]))))
