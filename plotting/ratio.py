"""Our speed over each peer's, for every row: a table with a bar in each cell."""

import math

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.markers import CARETLEFTBASE, CARETRIGHTBASE

from plotting.results import OURS, Row, libraries_of
from plotting.style import BLUE, INK, MUTED, RULE, VERMILION, WIDTH_INCHES

ROW_INCHES = 0.165
HEAD_INCHES = 1.35
FOOT_INCHES = 0.3
LABEL_INCHES = 2.6
GAP_INCHES = 0.2
NUMBER_INCHES = 0.5
REACH = 2  # Bars end at 2^-REACH and 2^REACH, or a few great wins would flatten every loss.
FONT_SIZE = 8
LOSING_ROW = "#fbe6d6"
NOTE = (
    "This library's speed over the other's. Shaded rows are slower; an arrow runs off the scale.\n"
    "A blank is a call that the other library does not have, or was not timed on."
)


def is_loss(row: Row, peer: str) -> bool:
    """Whether we failed where the peer ran, or the ratio prints as less than 1."""
    ratio = row.ratio(peer)
    if ratio is None:
        return bool(row.speeds.get(peer)) and row.speeds.get(OURS, 0) is None
    return round(ratio, 2) < 1


def plot_ratios(device: str, rows: list[Row]) -> Figure | None:
    peers = [library for library in libraries_of(rows) if library != OURS]
    if not peers:
        return None
    height = HEAD_INCHES + ROW_INCHES * len(rows) + FOOT_INCHES
    figure = Figure(figsize=(WIDTH_INCHES, height))
    figure.text(0.01, 1 - 0.25 / height, f"Speed ratios on {device}", fontsize=11, weight="bold")
    figure.text(0.01, 1 - 0.36 / height, NOTE, color=MUTED, va="top", linespacing=1.4)

    # A peer that has hardly any of the rows gets half the room.
    shares = [
        2 if 10 * sum(peer in row.speeds for row in rows) > len(rows) else 1 for peer in peers
    ]
    left = LABEL_INCHES
    bottom, top = FOOT_INCHES / height, 1 - HEAD_INCHES / height
    for peer, share in zip(peers, shares, strict=True):
        width = (WIDTH_INCHES - LABEL_INCHES) * share / sum(shares) - GAP_INCHES
        axes = figure.add_axes((left / WIDTH_INCHES, bottom, width / WIDTH_INCHES, top - bottom))
        _draw_bars(axes, rows, peer, width)
        left += width + GAP_INCHES

    first = figure.axes[0]
    for y, row in enumerate(rows):
        first.annotate(
            row.label(),
            (0.01, y),
            xycoords=("figure fraction", "data"),
            va="center",
            fontsize=FONT_SIZE,
        )
    return figure


def _draw_bars(axes: Axes, rows: list[Row], peer: str, width_inches: float) -> None:
    """x is the ratio's logarithm to base 2. The numbers stand in a margin on the left."""
    logs = {y: math.log2(ratio) for y, row in enumerate(rows) if (ratio := row.ratio(peer))}
    losses = [y for y, row in enumerate(rows) if is_loss(row, peer)]
    edge = 1.1 * REACH
    margin = 2 * edge * NUMBER_INCHES / max(width_inches - NUMBER_INCHES, NUMBER_INCHES)
    left = -edge - margin

    points = 72 * ROW_INCHES
    axes.hlines(losses, left, edge, colors=LOSING_ROW, linewidth=points, zorder=0)
    starts = [y for y in range(1, len(rows)) if rows[y].call.routine != rows[y - 1].call.routine]
    axes.hlines([y - 0.5 for y in starts], left, edge, colors=RULE, linewidth=0.6)
    for sign, color, arrow in ((-1, VERMILION, CARETLEFTBASE), (1, BLUE, CARETRIGHTBASE)):
        lengths = {y: sign * log for y, log in logs.items() if sign * log > 0}
        ends = [sign * min(length, REACH) for length in lengths.values()]
        axes.hlines(list(lengths), 0, ends, colors=color, linewidth=0.65 * points)
        beyond = [y for y, length in lengths.items() if length > REACH]
        tips = [sign * REACH] * len(beyond)
        axes.plot(tips, beyond, ls="none", marker=arrow, ms=0.65 * points, c=color, clip_on=False)
    axes.axvline(0, color=INK, linewidth=0.8)
    for y, row in enumerate(rows):
        if text := _cell(row, peer):
            axes.text(
                -edge - 0.15 * margin,
                y,
                text,
                ha="right",
                va="center",
                fontsize=FONT_SIZE,
                weight="bold" if y in losses else "normal",
            )

    compared = len({*logs, *losses})
    axes.set_title(f"Over {peer}\nslower in {len(losses)} of {compared}", loc="left", fontsize=9)
    ticks = range(-REACH, REACH + 1, 1 if width_inches > 2 else REACH)
    axes.set_xticks(ticks, [f"{2**power}" if power >= 0 else f"1/{2**-power}" for power in ticks])
    axes.tick_params(length=0, labelsize=FONT_SIZE, labeltop=True)
    axes.grid(axis="x", color=RULE, linewidth=0.6)
    axes.set(xlim=(left, edge), ylim=(len(rows) - 0.5, -0.5), yticks=[], axisbelow=True)
    axes.spines[:].set_visible(False)


def _cell(row: Row, peer: str) -> str:
    if (ratio := row.ratio(peer)) is not None:
        return f"{ratio:.{0 if ratio >= 10 else 2 if ratio >= 0.1 else 4}f}"
    if row.speeds.get(OURS, 0) is None:
        return "we fail"
    return "it fails" if row.speeds.get(peer, 0) is None else ""
