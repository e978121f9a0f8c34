"""Reads the CSV files that benchmarks/report.cpp writes."""

import csv
import itertools
import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

OURS = "ours"
COLUMNS = ("device", "routine", "type", "ops", "m", "n", "k", "batch", "library", "speed", "unit")
# What the benchmark runs for these routines in a complex type.
HERMITIAN = {"symv": "hemv", "syr2": "her2", "spr2": "hpr2"}


class BadInputError(Exception):
    """Its message is for the user."""


@dataclass(frozen=True)
class Call:
    """All that tells one row of the benchmark from another, but its sizes."""

    routine: str
    type: str
    ops: str
    mode: str
    batch: int

    def label(self, shape: str = "") -> str:
        is_complex = self.type in ("c", "z")
        name = HERMITIAN.get(self.routine, self.routine) if is_complex else self.routine
        mode = "" if self.mode == "default" else self.mode
        batch = f"by {self.batch}" if self.batch > 1 else ""
        return " ".join(word for word in (self.type + name, self.ops, mode, shape, batch) if word)


@dataclass
class Row:
    """One problem, and each library's speed on it: None if it failed."""

    call: Call
    sizes: tuple[int, ...]
    unit: str = ""
    speeds: dict[str, float | None] = field(default_factory=dict)
    group: str = ""  # Only a drawn row has one.

    def label(self) -> str:
        return self.call.label("×".join(map(str, self.sizes)))

    def ratio(self, peer: str) -> float | None:
        ours, theirs = self.speeds.get(OURS), self.speeds.get(peer)
        return ours / theirs if ours and theirs else None


# The device comes first. A problem may be drawn again, so the last number counts its turns.
Key = tuple[str, Call, tuple[int, ...], int]
Rows = dict[Key, Row]


def read_results(paths: Iterable[Path]) -> dict[str, list[Row]]:
    """Each device's rows, by call and size.

    A later file replaces a whole row, so that no ratio mixes two runs.
    """
    rows: Rows = {}
    for path in paths:
        rows |= _read_file(path)
    routines = list(dict.fromkeys(call.routine for _, call, *_ in rows))
    types = list(dict.fromkeys(call.type for _, call, *_ in rows))

    def order(key: Key) -> tuple[object, ...]:
        _, call, sizes, _ = key
        kind = routines.index(call.routine), types.index(call.type)
        return *kind, call.mode, call.batch, call.ops, math.prod(sizes)

    devices: dict[str, list[Row]] = {}
    for key in sorted(rows, key=order):
        devices.setdefault(key[0], []).append(rows[key])
    _drop_unused_sizes(list(rows.values()))
    return devices


def libraries_of(rows: Iterable[Row]) -> list[str]:
    return list(dict.fromkeys(library for row in rows for library in row.speeds))


def _read_file(path: Path) -> Rows:
    rows: Rows = {}
    with path.open(encoding="utf-8-sig", newline="") as file:
        reader = csv.reader(file, skipinitialspace=True, strict=True)
        lines = ([cell.strip() for cell in line] for line in reader if "".join(line).strip())
        try:
            header = [name.lower() for name in next(lines, COLUMNS)]
            _check_header(header)
            for line in lines:
                if len(line) != len(header):
                    raise ValueError(f"{len(line)} fields, but the header has {len(header)}")
                _add(rows, dict(zip(header, line, strict=True)))
        except UnicodeError:
            raise BadInputError(f"{path}: not UTF-8 text") from None
        except (ValueError, csv.Error) as error:
            raise BadInputError(f"{path}:{reader.line_num}: {error}") from None
    if not rows:
        raise BadInputError(f"{path}: no results")
    return rows


def _check_header(header: list[str]) -> None:
    if missing := [name for name in COLUMNS if name not in header]:
        raise ValueError(
            f"the header has no column {', '.join(missing)}; "
            "it should be the first line of clblast-bench --csv, with commas"
        )
    if repeated := [name for name in COLUMNS if header.count(name) > 1]:
        raise ValueError(f"the header has column {repeated[0]} twice")


def _add(rows: Rows, cells: dict[str, str]) -> None:
    for name in (*COLUMNS, "mode", "group"):
        if not cells.get(name, "").isprintable():
            raise ValueError(f"{name} is {cells[name]!r}, which is not printable")
    for name in ("device", "routine", "type", "library"):
        if not cells[name]:
            raise ValueError(f"{name} is empty")

    call = Call(
        routine=cells["routine"].lower(),
        type=cells["type"].lower(),
        ops=cells["ops"].upper(),
        mode=cells.get("mode", "").lower() or "default",
        batch=_count(cells, "batch"),
    )
    sizes = tuple(_count(cells, name) for name in "mnk")
    library, group = cells["library"], cells.get("group", "").lower()
    for turn in itertools.count(1 if group else 0):
        row = rows.setdefault((cells["device"], call, sizes, turn), Row(call, sizes, group=group))
        if not group or library not in row.speeds:
            break
    if library in row.speeds:
        raise ValueError(f"a second result of {library} for {row.label()}")
    failed = not cells["speed"] and cells.get("failure")
    row.speeds[library] = None if failed else _speed(cells["speed"])
    if not failed and row.unit not in ("", cells["unit"]):
        raise ValueError(f"unit is {cells['unit']!r}, but was {row.unit!r} for {row.label()}")
    row.unit = row.unit or cells["unit"]


def _count(cells: dict[str, str], name: str) -> int:
    if not cells[name].isdecimal() or not 0 < int(cells[name]) < 2**63:
        raise ValueError(f"{name} is {cells[name]!r}, not a positive integer")
    return int(cells[name])


def _speed(text: str) -> float:
    try:
        speed = float(text)
    except ValueError:
        speed = math.nan
    if not 0 < speed < math.inf:
        raise ValueError(f"speed is {text!r}, not a positive number such as 1234.5")
    return speed


def _drop_unused_sizes(rows: list[Row]) -> None:
    """The file has 1 for a size that a routine does not have, such as k in gemv."""
    used: dict[str, int] = {}
    for row in rows:
        last = max((i for i, size in enumerate(row.sizes) if size > 1), default=0)
        used[row.call.routine] = max(used.get(row.call.routine, 0), last + 1)
    for row in rows:
        row.sizes = row.sizes[: used[row.call.routine]]
