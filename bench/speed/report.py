"""The benchmark's results, as rows of a Markdown table."""

from statistics import median, quantiles
from typing import NamedTuple


class Row(NamedTuple):
    measure: str
    result: str
    detail: str

    def __str__(self) -> str:
        return f"| {' | '.join(self)} |"


def ratio(measure: str, top: list[float], bottom: list[float], unit: str) -> Row:
    """The median of the ratios of neighbouring slices, with their range."""
    ratios = [a / b for a, b in zip(top, bottom, strict=True)]
    digits = 1 if unit == "ms" else 0
    sides = f"{median(top):,.{digits}f} and {median(bottom):,.{digits}f} {unit}"
    return Row(
        measure, f"{median(ratios):.2f}\N{MULTIPLICATION SIGN}", f"{min(ratios):.2f} to {max(ratios):.2f}; {sides}"
    )


def waits(measure: str, seconds: list[float]) -> Row:
    p99 = quantiles(seconds, n=100, method="inclusive")[98]
    detail = f"the median of {len(seconds):,}; p99 {p99 * 1000:,.0f} ms"
    return Row(measure, f"{median(seconds) * 1000:,.0f} ms", detail)
