"""What all plots share."""

from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

INK = "#1f2328"
MUTED = "#6e7781"
RULE = "#d8dee4"
# Okabe and Ito's colours, which stay apart for the colour-blind.
BLUE, VERMILION, GREEN, ORANGE, PURPLE = "#0072b2", "#d55e00", "#009e73", "#e69f00", "#cc79a7"
WIDTH_INCHES = 9.0


def use_style() -> None:
    matplotlib.rcdefaults()
    matplotlib.rcParams["font.size"] = 9
    matplotlib.rcParams["font.sans-serif"] = ["DejaVu Sans", "Helvetica", "Arial"]
    matplotlib.rcParams["text.color"] = matplotlib.rcParams["axes.labelcolor"] = INK
    matplotlib.rcParams["axes.edgecolor"] = matplotlib.rcParams["grid.color"] = RULE
    matplotlib.rcParams["xtick.color"] = matplotlib.rcParams["ytick.color"] = MUTED
    matplotlib.rcParams["axes.spines.top"] = matplotlib.rcParams["axes.spines.right"] = False
    matplotlib.rcParams["text.parse_math"] = False  # A $ in a name is a $.
    matplotlib.rcParams["svg.fonttype"] = "none"  # Text, not outlines: small, and searchable.
    matplotlib.rcParams["svg.hashsalt"] = "clblast"  # The same results give the same bytes.


def save(figure: Figure, path: Path) -> None:
    """On a white card of its own, so that it reads the same on a dark page."""
    figure.savefig(path, facecolor="white", metadata={"Date": None, "Creator": None, "Type": None})
