"""Collects the benchmarks' rows, for the terminal and for the manual."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path

from manual import with_blocks
from paths import DOCS
from protocol_tables import markdown


def duration(seconds: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size or unit == "µs":
            return f"{float(f'{seconds / size:.3g}'):g} {unit}"
    raise AssertionError


@dataclass
class Report:
    tables: dict[str, list[dict[str, str]]] = field(default_factory=dict)
    # By panel, then by curve: (x, seconds, whether every search finished).
    curves: dict[str, dict[str, list[tuple[int, float, bool]]]] = field(default_factory=dict)

    def add(self, table: str, row: dict[str, str]) -> None:
        self.tables.setdefault(table, []).append(row)

    def markdown(self, table: str) -> str:
        return markdown(self.tables[table])

    def write_docs(self) -> None:
        """Replace each measured table where the manual marks its place."""
        blocks = {name: self.markdown(name) for name in self.tables}
        for page in DOCS.glob("*.md"):
            page.write_text(with_blocks(page.read_text(encoding="utf-8"), blocks), encoding="utf-8")
        if self.curves:
            self._plot(DOCS / "growth.svg")

    def _plot(self, path: Path) -> None:
        from matplotlib import rc_context
        from matplotlib.figure import Figure
        from matplotlib.ticker import FuncFormatter, MaxNLocator

        figure = Figure(figsize=(10, 3.6), layout="constrained")
        panels = figure.subplots(1, len(self.curves), sharey=True, squeeze=False)[0]
        for axes, (label, curves) in zip(panels, self.curves.items(), strict=True):
            for name, points in curves.items():
                [line] = axes.plot(*zip(*[point[:2] for point in points], strict=True), "o-", label=name)
                for x, seconds, finished in points:
                    if not finished:
                        axes.plot(x, seconds, "o", color=line.get_color(), markerfacecolor="white")
            axes.set(xlabel=label, yscale="log")
            axes.xaxis.set_major_locator(MaxNLocator(integer=True))
            axes.yaxis.set_major_formatter(FuncFormatter(lambda seconds, _: duration(seconds)))
            axes.grid(alpha=0.3)
        figure.legend(
            *panels[0].get_legend_handles_labels(), loc="outside upper center", ncols=3, frameon=False
        )
        with rc_context({"svg.fonttype": "none", "svg.hashsalt": "calcula"}):
            figure.savefig(path, metadata={"Date": None})
