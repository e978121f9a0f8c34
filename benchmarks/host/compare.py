"""Times a program's own BLAS with and without the host BLAS preloaded, and checks each result."""

import argparse
import os
import statistics
import subprocess
import sys
from pathlib import Path

import cases

# Operations, as multiples of the order's cube.
FLOPS = {"product": 2, "dgemm": 2, "solve": 2 / 3, "dgesv": 2 / 3}


def seconds(preloaded: str, blas: str, case: str, order: int) -> float:
    """Each turn is a new process, since a small call's time differs among processes."""
    turn = subprocess.run(
        [sys.executable, cases.__file__, blas, case, str(order)],
        env=os.environ | {"LD_PRELOAD": preloaded},
        stdout=subprocess.PIPE,
    )
    if turn.returncode != 0:
        sys.exit(1)
    return float(turn.stdout)


def reaches_numpy(preloaded: str) -> bool:
    """The library stops at a bad setting when it is first called."""
    probe = subprocess.run(
        [sys.executable, "-c", "import numpy; numpy.ones((9, 9)) @ numpy.ones((9, 9))"],
        env=os.environ | {"LD_PRELOAD": preloaded, "CLBLAST_OFFLOAD": "probe"},
        capture_output=True,
    )
    return b"CLBLAST_OFFLOAD=probe" in probe.stderr


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("libraries", nargs="+", type=Path, help="such as libclblast_netlib.so")
    parser.add_argument("--cases", nargs="+", choices=cases.CASES, default=list(cases.NUMPY_CASES))
    parser.add_argument("--orders", nargs="+", type=int, default=[3, 10, 30, 100, 300, 1000])
    parser.add_argument("--turns", type=int, default=7, help="how often each side is timed")
    parser.add_argument("--blas", default="libopenblas.so.0", help="for the cases in Fortran")
    options = parser.parse_args()
    if min(*options.orders, options.turns) < 1:
        parser.error("orders and turns must be positive")
    if missing := [str(library) for library in options.libraries if not library.is_file()]:
        parser.error(f"there is no file {missing[0]}")
    preloaded = ":".join(str(library.resolve()) for library in options.libraries)
    if set(options.cases) & set(cases.NUMPY_CASES) and not reaches_numpy(preloaded):
        parser.error("this NumPy has a BLAS of its own; use --cases dgemm dgesv dsyevd")

    print("case      order   alone (us)  preloaded (us)  time ratio  preloaded GFLOP/s")
    for case in options.cases:
        for order in options.orders:
            turns = [
                [seconds(libraries, options.blas, case, order) for libraries in ("", preloaded)]
                for _ in range(options.turns)
            ]
            alone, ours = map(statistics.median, zip(*turns, strict=True))
            # A shared machine's speed drifts, so each ratio is of two neighbouring processes.
            ratio = statistics.median(second / first for first, second in turns)
            rate = f"{FLOPS[case] * order**3 / ours / 1e9:.1f}" if case in FLOPS else ""
            row = f"{case:8} {order:6} {alone * 1e6:12.2f} {ours * 1e6:15.2f} {ratio:11.3f}"
            print(f"{row} {rate:>18}", flush=True)


if __name__ == "__main__":
    main()
