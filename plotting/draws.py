"""Our speed over a peer's for every drawn row, against the row's work: a panel for each group."""

import math
from statistics import geometric_mean

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from plotting.results import OURS, Row, libraries_of
from plotting.style import BLUE, INK, VERMILION, WIDTH_INCHES

PANELS_ACROSS = 4
PANEL_INCHES = 2.2
TICKS = (0.5, 1, 2, 4, 8)
Point = tuple[float, float]  # The floating-point operations, and the ratio.


def plot_draws(device: str, rows: list[Row]) -> Figure | None:
    """The peer is the one with the most wins over this library, and of equals the first."""
    peers = [library for library in libraries_of(rows) if library != OURS]
    peer = max(peers, key=lambda it: sum((row.ratio(it) or 1) < 1 for row in rows), default="")
    groups: dict[str, list[Point]] = {}
    for row in rows:
        if ratio := row.ratio(peer):
            work = 2.0 * math.prod(row.sizes) * row.call.batch
            groups.setdefault(row.group, []).append((work, ratio))
    if not groups:
        return None

    across = min(len(groups), PANELS_ACROSS)
    down = math.ceil(len(groups) / across)
    figure = Figure(figsize=(WIDTH_INCHES, 0.7 + PANEL_INCHES * down), layout="constrained")
    ratios = [ratio for points in groups.values() for _, ratio in points]
    figure.suptitle(
        f"{len(ratios)} drawn problems on {device}: "
        f"{geometric_mean(ratios):.2f} times {peer}'s speed in the geometric mean",
        fontsize=11,
        weight="bold",
    )
    figure.supxlabel("Floating-point operations", fontsize=9)
    figure.supylabel(f"Speed over {peer}'s", fontsize=9)
    for number, (group, points) in enumerate(groups.items(), start=1):
        _draw_panel(figure.add_subplot(down, across, number), group, points, min(ratios))
    return figure


def _draw_panel(axes: Axes, group: str, points: list[Point], least_ratio: float) -> None:
    """A few great wins would flatten all panels, so only their own grows to hold them."""
    works, ratios = zip(*points, strict=True)
    colors = [VERMILION if ratio < 1 else BLUE for ratio in ratios]
    axes.scatter(works, ratios, s=9, c=colors, linewidths=0, zorder=3)
    axes.axhline(1, color=INK, linewidth=0.8)
    axes.set_title(f"{group}: {geometric_mean(ratios):.2f}", loc="left", fontsize=9)
    axes.set(xscale="log", yscale="log")
    axes.set_yticks(TICKS, [f"{tick:g}" for tick in TICKS])
    axes.set_ylim(0.9 * min(least_ratio, 0.5), 1.1 * max(*ratios, 4))
    axes.xaxis.set_major_formatter("{x:.0e}")
    axes.xaxis.set_minor_locator(NullLocator())
    axes.yaxis.set_minor_locator(NullLocator())
    axes.locator_params(axis="x", numticks=4)
    axes.grid(linewidth=0.6)
