"""The closing table: what each cell of the matrix really did."""

from dataclasses import astuple, dataclass
from enum import StrEnum


class Level(StrEnum):
    GPU = "ran on a GPU"
    COMPILED = "compiled"
    SIMULATED = "simulated"
    SKIPPED = "skipped"
    FAILED = "FAILED"


@dataclass(frozen=True, order=True)
class Row:
    cell: str
    result: str
    detail: str


HEADING = Row("Cell", "Result", "Detail")


def table(rows):
    """The lines of a Markdown table, padded so that it reads as well in a terminal."""
    lines = [[_one_cell(text) for text in astuple(row)] for row in (HEADING, *sorted(rows))]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return ["| " + " | ".join(map(str.ljust, line, widths)) + " |" for line in lines]


def _one_cell(text):
    return " ".join(text.split()).replace("|", r"\|")
