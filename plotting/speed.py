"""Speed against size, for each call that was timed on enough square problems."""

import math

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from plotting.results import OURS, Call, Row, libraries_of
from plotting.style import BLUE, GREEN, MUTED, ORANGE, PURPLE, VERMILION, WIDTH_INCHES

MIN_SIZES = 4
MAX_COLUMNS = 3
MAX_TICKS = 7
LINES = {
    OURS: (BLUE, "o"),
    "cuBLAS": (GREEN, "s"),
    "OpenBLAS": (PURPLE, "D"),
    "CLBlast": (ORANGE, "^"),
}
OTHER_LINE = (MUTED, "v")


def sweeps(rows: list[Row]) -> dict[Call, list[Row]]:
    square: dict[Call, list[Row]] = {}
    for row in rows:
        if len(set(row.sizes)) == 1:
            square.setdefault(row.call, []).append(row)
    return {call: sweep for call, sweep in square.items() if len(sweep) >= MIN_SIZES}


def plot_speed(device: str, rows: list[Row]) -> Figure | None:
    panels = sweeps(rows)
    if not panels:
        return None
    lines = math.ceil(len(panels) / MAX_COLUMNS)
    columns = math.ceil(len(panels) / lines)
    figure = Figure(figsize=(WIDTH_INCHES, 0.6 + 2.6 * lines), layout="constrained")
    figure.suptitle(f"Speed on {device}", x=0.01, ha="left", fontsize=11, fontweight="bold")

    legend = {}
    for number, (call, sweep) in enumerate(panels.items(), start=1):
        axes = figure.add_subplot(lines, columns, number)
        _draw_sweep(axes, call, sweep)
        legend.update({line.get_label(): line for line in axes.lines})
    figure.legend(handles=legend.values(), loc="outside lower center", ncols=5, frameon=False)
    return figure


def _draw_sweep(axes: Axes, call: Call, sweep: list[Row]) -> None:
    for library in libraries_of(sweep):
        color, marker = LINES.get(library, OTHER_LINE)
        tried = [row for row in sweep if library in row.speeds]
        axes.plot(
            [row.sizes[0] for row in tried],
            [row.speeds[library] or math.nan for row in tried],  # A failure breaks the line.
            label="this library" if library == OURS else library,
            color=color,
            marker=marker,
            markersize=4,
            linewidth=2 if library == OURS else 1.3,
            zorder=4 if library == OURS else 3,
            clip_on=False,
        )
    axes.set_title(call.label(), loc="left", fontsize=10)
    if any(row.speeds.get(OURS, 0) is None for row in sweep):
        axes.set_title("we fail at a size", loc="right", fontsize=8, color=VERMILION)

    axes.set_xscale("log", base=2)
    least, most = sweep[0].sizes[0], sweep[-1].sizes[0]
    powers = range(math.floor(math.log2(least)), math.ceil(math.log2(most)) + 1)
    ticks = [2**power for power in powers[:: math.ceil(len(powers) / MAX_TICKS)]]
    axes.set_xticks(ticks, [_short(tick) for tick in ticks])
    axes.xaxis.set_minor_locator(NullLocator())
    axes.set_xlabel(("n", "m = n", "m = n = k")[len(sweep[0].sizes) - 1])
    axes.set_ylabel(max(row.unit for row in sweep))
    axes.set_ylim(bottom=0)
    axes.yaxis.set_major_formatter("{x:,.7g}")
    axes.tick_params(length=0, labelsize=8)
    axes.grid(axis="y")


def _short(power_of_two: int) -> str:
    for suffix, unit in (("G", 2**30), ("M", 2**20), ("K", 2**10)):
        if power_of_two >= unit:
            return f"{power_of_two // unit}{suffix}"
    return str(power_of_two)
