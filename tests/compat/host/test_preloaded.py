"""Where the host BLAS sends a call, in programs that have another BLAS.

    python3 test_preloaded.py LIBCLBLAST_NETLIB LIBCLBLAST_LAPACK REFERENCE_BLAS MARKING_BLAS

The interpreter must have a NumPy that uses the system's BLAS, as Debian's does.
"""

import os
import subprocess
import sys
import tempfile
import textwrap
import unittest

LIBRARY, LAPACK, REFERENCE, MARKING = sys.argv[1:5]

PRELUDE = """
import ctypes, os, pathlib

process = ctypes.CDLL(None)

def has_driver():
    return "libpocl" in pathlib.Path("/proc/self/maps").read_text()

def ddot():
    x = (ctypes.c_double * 2)(3, 4)
    process.cblas_ddot.restype = ctypes.c_double
    return process.cblas_ddot(2, x, 1, x, 1)
"""

SOLVERS = """
import hashlib, numpy
a = numpy.random.default_rng(1).random((100, 100))
results = (a @ a, numpy.linalg.solve(a, a.T), *numpy.linalg.eigh(a))
print(hashlib.sha256(b"".join(result.tobytes() for result in results)).hexdigest(), has_driver())
"""

LARGE_PRODUCT = """
import numpy
a = numpy.ones((1300, 1300), numpy.float32)
c = a @ (2 * a)
print(c[0, 0], (c == 2600).all(), has_driver())
"""


def run(program, **settings):
    """A program that hangs fails the test."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("CLBLAST_")}
    return subprocess.run(
        [sys.executable, "-c", PRELUDE + textwrap.dedent(program)],
        env=inherited | {"LD_PRELOAD": LIBRARY, "CLBLAST_LOG": "1"} | settings,
        capture_output=True,
        text=True,
        timeout=120,
    )


class Preloaded(unittest.TestCase):
    def expect(self, output, program, **settings):
        """Returns what the library printed, which has a line for each call on the device."""
        result = run(program, **settings)
        self.assertEqual((result.returncode, result.stdout.strip()), (0, output), result.stderr)
        return result.stderr

    def expect_stop(self, message, program, **settings):
        result = run(program, **settings)
        self.assertNotEqual(result.returncode, 0)
        self.assertIn(message, result.stderr)

    def test_small_calls_have_the_other_blas_results_and_start_no_driver(self):
        without = run(SOLVERS, LD_PRELOAD="").stdout.strip()
        self.assertTrue(without.endswith("False"))
        for library in (LIBRARY, LAPACK):
            self.assertEqual(self.expect(without, SOLVERS, LD_PRELOAD=library), "")

    def test_a_small_call_takes_no_signal(self):
        program = """
            import numpy
            def handled():
                return pathlib.Path("/proc/self/status").read_text().split("SigCgt:")[1].split()[0]
            before = handled()
            print(ddot(), handled() == before)
        """
        self.expect("25.0 True", program)

    def test_always_and_never_override_the_choice(self):
        program = "import numpy; print(ddot(), has_driver())"
        self.assertIn("dot double", self.expect("25.0 True", program, CLBLAST_OFFLOAD="always"))
        self.expect(
            "2600.0 True False", LARGE_PRODUCT, CLBLAST_OFFLOAD="never", CLBLAST_HOST_BLAS=REFERENCE
        )

    def test_a_large_call_leaves_a_slow_blas_but_not_a_fast_one(self):
        log = self.expect(
            "2600.0 True True", LARGE_PRODUCT, CLBLAST_HOST_BLAS=MARKING, GEMM_MILLISECONDS="1000"
        )
        self.assertIn("sgemm float", log)
        self.expect("42.0 False False", LARGE_PRODUCT, CLBLAST_HOST_BLAS=MARKING)

    def test_the_driver_starts_only_when_large_calls_have_added_up(self):
        # Each product then seems to take 50 ms.
        program = LARGE_PRODUCT + "for _ in range(12): a @ (2 * a)\nprint(has_driver())"
        self.expect(
            "42.0 False False\nTrue", program, CLBLAST_HOST_BLAS=MARKING, GEMM_MILLISECONDS="10"
        )

    def test_a_blas_may_be_named(self):
        self.expect("25.0 False", "print(ddot(), has_driver())", CLBLAST_HOST_BLAS=REFERENCE)

    def test_the_device_takes_everything_until_a_blas_is_loaded(self):
        program = f"ddot(); ctypes.CDLL({REFERENCE!r}); print(ddot())"
        log = self.expect("25.0", program, CLBLAST_OFFLOAD="never")
        self.assertEqual(log.count("dot double"), 1)

    def test_a_blas_that_was_loaded_earlier_is_found(self):
        program = f"import numpy; process = ctypes.CDLL({LIBRARY!r}); print(ddot(), has_driver())"
        self.expect("25.0 False", program, LD_PRELOAD="")

    def test_a_search_gives_the_first_nan(self):
        program = """
            import numpy
            x = numpy.arange(200.0)
            x[[71, 130]] = numpy.nan
            z = x.astype(numpy.float32)
            address = lambda array: ctypes.c_void_p(array.ctypes.data)
            by_address = lambda number: ctypes.byref(ctypes.c_int(number))
            print(process.idamax_(by_address(200), address(x), by_address(1)),
                  process.cblas_idamax(100, address(x), 2),
                  process.cblas_icamax(100, address(z), 1),
                  process.cblas_idamax(50, address(x), 1), has_driver())
        """
        self.expect("72 65 35 49 False", program)

    def test_the_error_handler_of_a_module_is_called(self):
        program = """
            import numpy
            from numpy.linalg import lapack_lite
            a = numpy.zeros(1)
            try:
                lapack_lite.dorgqr(1, 1, 1, a, 0, a, a, 0, 0)
            except ValueError as error:
                print(error)
        """
        self.expect("On entry to DORGQR parameter number 5 had an illegal value", program)

    def test_a_forked_child_uses_the_other_blas(self):
        program = """
            import multiprocessing, numpy
            def product(factor):
                return (numpy.full((4, 4), factor) @ numpy.ones((4, 4)))[0, 0]
            product(1.0)
            with multiprocessing.get_context("fork").Pool(2) as pool:
                print(*pool.map(product, [1.0, 2.0]))
        """
        for setting in ("auto", "always"):
            self.expect("4.0 8.0", program, CLBLAST_OFFLOAD=setting)

    def test_a_forked_child_uses_the_other_lapack(self):
        program = """
            import numpy
            solve = lambda: print(*numpy.linalg.solve([[0, 1], [2, 3]], [2, 8]), flush=True)
            solve()
            os._exit(os.wait()[1]) if os.fork() else solve()
        """
        log = self.expect("1.0 2.0\n1.0 2.0", program, LD_PRELOAD=LAPACK, CLBLAST_OFFLOAD="always")
        self.assertEqual(log.count("clblast: gesv"), 1)

    def test_a_forked_child_with_no_other_blas_stops_only_if_the_driver_had_started(self):
        in_child = """
            if os.fork() == 0:
                os._exit(0 if ddot() == 25 else 1)
            os._exit(os.wait()[1] != 0)
        """
        self.expect("", in_child)
        self.expect_stop("started before a fork", "ddot()" + textwrap.dedent(in_child))

    def test_the_other_blas_takes_what_the_device_cannot(self):
        with tempfile.TemporaryDirectory() as no_drivers:
            log = self.expect(
                "25.0 25.0",
                "import numpy; print(ddot(), ddot())",
                CLBLAST_OFFLOAD="always",
                OCL_ICD_VENDORS=no_drivers,
                OCL_ICD_FILENAMES="",
            )
        self.assertEqual(log.count("there is no OpenCL device"), 1)

    def test_the_other_lapack_takes_a_matrix_that_does_not_fit(self):
        # With this limit, PoCL's largest buffer has 256 MiB.
        program = """
            import numpy
            a, pivot = numpy.ones(2**25 + 1), ctypes.c_int()
            a[7] = 2
            m, n, info = (ctypes.byref(ctypes.c_int(number)) for number in (len(a), 1, 0))
            process.dgetrf_(m, n, ctypes.c_void_p(a.ctypes.data), m, ctypes.byref(pivot), info)
            print(pivot.value, a[0], (a[1:] == 0.5).all())
        """
        log = self.expect(
            "8 2.0 True",
            program,
            LD_PRELOAD=LAPACK,
            CLBLAST_OFFLOAD="always",
            POCL_MEMORY_LIMIT="1",
        )
        self.assertIn("the other BLAS takes dgetrf_", log)

    def test_a_bad_setting_is_named(self):
        for variable, value, message in [
            ("CLBLAST_OFFLOAD", "alway", "CLBLAST_OFFLOAD=alway is not auto, always or never"),
            ("CLBLAST_HOST_BLAS", "libnone.so", "CLBLAST_HOST_BLAS cannot be loaded: libnone.so"),
            ("CLBLAST_HOST_BLAS", "libm.so.6", "CLBLAST_HOST_BLAS=libm.so.6 is not another BLAS"),
            ("CLBLAST_HOST_BLAS", LIBRARY, "is not another BLAS"),
            ("CLBLAST_DEVICES", "0,99", "CLBLAST_DEVICES=0,99 is not"),
            ("CLBLAST_DEVICES", "0,0", "CLBLAST_DEVICES=0,0 is not"),
        ]:
            with self.subTest(variable=variable, value=value):
                self.expect_stop(message, "ddot()", **{variable: value})


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
