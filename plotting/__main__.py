"""Turns the CSV files of clblast-bench into SVGs for each device: DEVICE-draws.svg, of the drawn
rows; DEVICE-ratios.svg, of all others; and DEVICE-speed.svg, of each call that has four or more
square sizes."""

import argparse
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from plotting.draws import plot_draws
from plotting.ratio import plot_ratios
from plotting.results import BadInputError, Row, read_results
from plotting.speed import MIN_SIZES, plot_speed
from plotting.style import save, use_style

# Each plot, and why a device may have none.
PLOTS = {
    "speed": (plot_speed, f"no call has {MIN_SIZES} square sizes; see clblast-bench --shape"),
    "ratios": (plot_ratios, "no other library was timed"),
    "draws": (plot_draws, "no drawn row has another library; see clblast-bench --draw"),
}


def write_plots(devices: dict[str, list[Row]], folder: Path) -> None:
    stems: dict[str, str] = {}
    for device in devices:
        stem = "-".join(re.findall("[a-z0-9]+", device.lower()))[:100] or "device"
        if stems.setdefault(stem, device) != device:
            raise BadInputError(f"{stems[stem]!r} and {device!r} would have the same file name")

    use_style()
    folder.mkdir(parents=True, exist_ok=True)
    for stem, device in stems.items():
        for name, (plot, reason) in PLOTS.items():
            rows = [row for row in devices[device] if bool(row.group) == (plot is plot_draws)]
            if figure := plot(device, rows):
                path = folder / f"{stem}-{name}.svg"
                save(figure, path)
                print(path)
            else:
                print(f"No plot of {name} for {device}: {reason}", file=sys.stderr)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="scripts/plot", description=__doc__)
    parser.add_argument(
        "csv", nargs="+", type=Path, help="a later file replaces rows of an earlier"
    )
    parser.add_argument("-o", "--output", type=Path, default=Path(), metavar="FOLDER")
    options = parser.parse_args(arguments)
    try:
        write_plots(read_results(options.csv), options.output)
    except (BadInputError, OSError) as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
