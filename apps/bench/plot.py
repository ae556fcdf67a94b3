"""Draws the points that `taut-bench --plot NAME` prints, and lists them as Markdown tables."""

import argparse
import json
import math
import subprocess
import sys
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

BENCH = Path(__file__).resolve().parents[2] / "build/bin/taut-bench"

# Told apart with any colour vision, after Okabe and Ito.
COLOURS = ["#0072b2", "#d55e00", "#56b4e9", "#e69f00", "#444444", "#009e73"]


def tick_label(x: float) -> str:
    return f"1e{math.log10(x):g}" if x >= 1000 and math.log10(x).is_integer() else f"{x:g}"


class Plot:
    """A line with a `curve` is a point. The others give the labels and name the machine."""

    def __init__(self, lines: str) -> None:
        self.about: dict[str, str] = {}
        self.panels: dict[str, dict[str, dict[float, float]]] = {}
        rows = [json.loads(line) for line in lines.splitlines()]
        for row in rows:
            if "curve" in row:
                curves = self.panels.setdefault(row["panel"], {})
                curves.setdefault(row["curve"], {})[row["x"]] = row["y"]
            else:
                self.about |= row
        self.ticks: list[float] = sorted({row["x"] for row in rows if "curve" in row})

    def draw(self, path: Path) -> None:
        """The panels side by side, on logarithmic axes and one scale."""
        count = len(self.panels)
        figure = Figure(figsize=(1 + 4.5 * count, 4.8), layout="constrained")
        figure.suptitle(self.about["title"], fontweight="bold")
        grid = figure.subplots(1, count, sharey=True, squeeze=False)[0]
        grid[0].set_ylabel(self.about["y_label"])
        names = [*dict.fromkeys(name for curves in self.panels.values() for name in curves)]
        legend = {}
        for axes, (title, curves) in zip(grid, self.panels.items()):
            for name, curve in curves.items():
                colour = COLOURS[names.index(name)]
                (legend[name],) = axes.loglog([*curve], [*curve.values()], ".-", color=colour)
            axes.set(title=title, xlabel=self.about["x_label"])
            axes.set_xticks(self.ticks, map(tick_label, self.ticks))
            axes.yaxis.set_major_formatter("{x:g}")
            axes.minorticks_off()
            axes.grid(color="#e4e4e4")
        figure.legend(legend.values(), [*legend], loc="outside lower center", ncols=count)
        kind = path.suffix[1:] if path.suffix in (".png", ".pdf") else "svg"
        # Text stays text, and the same points give the same SVG.
        with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "taut"}):
            figure.savefig(path, format=kind, metadata={"Date": None} if kind == "svg" else None)

    def print_tables(self) -> None:
        print(self.about["host"])
        for title, curves in self.panels.items():
            print(f"\n{title}: {self.about['y_label']}\n")
            print(f"| {self.about['x_label']} |", *(f"{x:g} |" for x in self.ticks))
            print("|---|" + "--:|" * len(self.ticks))
            for name, curve in curves.items():
                print(
                    f"| {name} |", *(f"{curve[x]:.3g} |" if x in curve else "|" for x in self.ticks)
                )


def measure(experiment: str) -> str:
    command = [str(BENCH), "--plot", experiment]
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode != 0:
        sys.exit(done.returncode)
    return done.stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("points", type=Path, nargs="?", help="a file of those JSON lines")
    source.add_argument("--plot", metavar="NAME", help="run build/bin/taut-bench for them")
    parser.add_argument("-o", "--output", type=Path, help="by default, NAME.svg")
    chosen = parser.parse_args()
    if chosen.output and not chosen.output.parent.is_dir():  # Before minutes of measuring.
        parser.error(f"there is no folder {chosen.output.parent}")
    plot = Plot(chosen.points.read_text() if chosen.points else measure(chosen.plot))
    plot.draw(chosen.output or Path(f"{plot.about['plot']}.svg"))
    plot.print_tables()


if __name__ == "__main__":
    try:
        main()
    except OSError as fault:
        print(f"plot.py: {fault}", file=sys.stderr)
        sys.exit(2)
