import contextlib
import io
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from numpy.testing import assert_array_equal

from plotting.__main__ import main
from plotting.draws import plot_draws
from plotting.ratio import plot_ratios
from plotting.results import Row, read_results
from plotting.speed import plot_speed

HEADER = (
    "device,routine,type,ops,m,n,k,batch,mode,library,seconds,speed,unit,first_call_seconds,"
    "ours_over_this,failure\n"
)


def line(library: str, speed: object, problem: str = "gemm,s,NN,8,8,8", device: str = "A") -> str:
    timing = ',,,,,"wrong, by 2"' if speed is None else f"1,{speed},GFLOP/s,1,1,"
    return f'"{device}",{problem},1,default,{library},{timing}\n'


class PlotTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.output = self.folder / "plots"

    def write(self, text: str, name: str = "in.csv") -> Path:
        (self.folder / name).write_bytes(text.encode(errors="surrogateescape"))
        return self.folder / name

    def rows(self, text: str) -> list[Row]:
        return read_results([self.write(text)])["A"]

    def run_command(self, path: Path) -> tuple[int, str]:
        with (
            contextlib.redirect_stdout(io.StringIO()),
            contextlib.redirect_stderr(io.StringIO()) as errors,
        ):
            return main([str(path), "--output", str(self.output)]), errors.getvalue()

    def test_speed_takes_calls_with_four_square_sizes(self) -> None:
        text = HEADER + line("ours", 99, "gemm,s,NN,16,16,1")
        for n in (64, 8, 32, 16):
            for problem in (f"gemm,s,NN,{n},{n},{n}", f"gemv,s,N,{n},{n},1", f"dot,d,,{n},1,1"):
                text += line("ours", n, problem) + line("cuBLAS", 2 * n, problem)
        text += "".join(line("ours", 1, f"gemm,s,TN,{n},{n},{n}") for n in (8, 16, 32))

        figure = plot_speed("A", self.rows(text))
        assert figure
        titles = [axes.get_title("left") for axes in figure.axes]
        self.assertEqual(titles, ["sgemm NN", "sgemv N", "ddot"])
        for axes in figure.axes:
            self.assertEqual([c.get_label() for c in axes.lines], ["this library", "cuBLAS"])
            for factor, curve in enumerate(axes.lines, start=1):
                assert_array_equal(curve.get_xydata(), [(n, factor * n) for n in (8, 16, 32, 64)])

    def test_ratios_show_every_row_and_mark_the_losses(self) -> None:
        text = HEADER
        for n, (ours, peer) in enumerate([(3, 2), (1, 4), (None, 1), (1, None)], start=2):
            problem = f"dot,s,,{n},1,1"
            text += line("ours", ours, problem) + line("OpenBLAS", peer, problem)
        text += line("ours", 1, "symv,c,,9,1,1")

        figure = plot_ratios("A", self.rows(text))
        assert figure
        (axes,) = figure.axes
        self.assertEqual(axes.get_title("left"), "Over OpenBLAS\nslower in 2 of 3")
        labels = ["sdot 2", "sdot 3", "sdot 4", "sdot 5", "chemv 9"]
        cells = ["1.50", "0.25", "we fail", "it fails"]
        self.assertEqual([text.get_text() for text in axes.texts], cells + labels)
        bold = [text.get_text() for text in axes.texts if text.get_fontweight() == "bold"]
        self.assertEqual(bold, ["0.25", "we fail"])

    def test_draws_show_each_group_and_keep_a_problem_that_was_drawn_twice(self) -> None:
        text = HEADER.replace("\n", ",group\n")
        for group, problem, ours in [
            ("float", "gemm,s,NN,2,3,4", 8),
            ("float", "gemm,s,NN,2,3,4", 2),
            ("gemv", "gemv,s,N,5,6,1", 0.5),
        ]:
            for library, speed in (("ours", ours), ("CLBlast", 0.1), ("cuBLAS", 1)):
                text += line(library, speed, problem).replace("\n", f",{group}\n")

        figure = plot_draws("A", self.rows(text))
        assert figure
        self.assertIn("3 drawn problems on A: 2.00 times cuBLAS's", figure.texts[0].get_text())
        products, gemv = figure.axes
        self.assertEqual(products.get_title("left"), "float: 4.00")
        assert_array_equal(products.collections[0].get_offsets(), [(48, 8), (48, 2)])
        assert_array_equal(gemv.collections[0].get_offsets(), [(60, 0.5)])
        self.assertEqual(self.run_command(self.write(text))[0], 0)
        self.assertEqual([path.name for path in self.output.iterdir()], ["a-draws.svg"])

    def test_a_later_file_replaces_a_whole_row(self) -> None:
        first = self.write(HEADER + line("ours", 1) + line("cuBLAS", 2), "first.csv")
        second = self.write(HEADER + line("ours", 3), "second.csv")
        self.assertEqual([row.speeds for row in read_results([first, second])["A"]], [{"ours": 3}])

    def test_a_file_that_was_saved_again_reads_the_same(self) -> None:
        body = line("ours", 1) + line("cuBLAS", 2)
        edited = "\ufeff" + HEADER.upper().replace(",", ", ") + "\n" + body + ",,,\n"
        edited = edited.replace("gemm,s,NN", "GEMM,S,nn", 1)
        self.assertEqual(self.rows(edited.replace("\n", "\r\n")), self.rows(HEADER + body))

    def test_names_stay_text_and_the_bytes_repeat(self) -> None:
        device = r"../$\frac{$ <b> & $x$"
        path = self.write(HEADER + line("ours", 1, device=device) + line("$p$", 2, device=device))
        self.assertEqual(self.run_command(path)[0], 0)
        (svg,) = self.output.iterdir()
        self.assertEqual(svg.name, "frac-b-x-ratios.svg")
        before = svg.read_bytes()
        texts = list(ElementTree.fromstring(before).itertext())
        self.assertIn(f"Speed ratios on {device}", texts)
        self.assertIn("Over $p$", texts)
        self.run_command(path)
        self.assertEqual(svg.read_bytes(), before)

    def test_bad_input_is_named_and_nothing_is_written(self) -> None:
        good = HEADER + line("ours", 1)
        for text, message in [
            ("", "in.csv: no results"),
            (HEADER, "in.csv: no results"),
            ("\udcff", "in.csv: not UTF-8"),
            (good.replace("speed", "pace"), "in.csv:1: the header has no column speed;"),
            (good.replace("seconds", "speed", 1), "in.csv:1: the header has column speed twice"),
            (good + "A,gemm\n", "in.csv:3: 2 fields, but the header has 16"),
            (good + '"A,gemm', "in.csv:3: unexpected end of data"),
            (good + line("ours", 2), "in.csv:3: a second result of ours for sgemm NN 8×8×8"),
            (good + line("", 2), "in.csv:3: library is empty"),
            (good + line("p\x01", 2), "in.csv:3: library is 'p\\x01', which is not printable"),
            (good + line("p", 2).replace("GFLOP", "GB"), "in.csv:3: unit is 'GB/s'"),
            (good + line("p", 2, "gemm,s,NN,8,0,8"), "in.csv:3: n is '0', not a positive"),
            *((good + line("p", v), f"in.csv:3: speed is '{v}'") for v in ("", "x", "nan", 0)),
            (good + line("ours", 1, device="a"), "'A' and 'a' would have the same file name"),
        ]:
            with self.subTest(message):
                status, errors = self.run_command(self.write(text))
                self.assertEqual(status, 1)
                self.assertIn(message, errors)
                self.assertFalse(self.output.exists())
        self.assertIn("absent.csv", self.run_command(self.folder / "absent.csv")[1])
