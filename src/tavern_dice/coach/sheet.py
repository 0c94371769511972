"""A page of odds or strategy, apart from how it is shown."""

from typing import Any

from msgspec import Struct


class Section(Struct, frozen=True):
    title: str
    text: str
    rows: list[list[str]] = []
    """A table, headings first."""


class Sheet(Struct, frozen=True):
    title: str
    sections: list[Section]
    figures: dict[str, Any] = {}
    """The numbers behind the tables, unrounded."""

    def markdown(self) -> str:
        blocks = [f"# {self.title}"]
        for section in self.sections:
            blocks += [f"## {section.title}", section.text]
            if section.rows:
                head, *body = (f"| {' | '.join(row)} |" for row in section.rows)
                blocks.append("\n".join([head, "|---" * len(section.rows[0]) + "|", *body]))
        return "\n\n".join(blocks) + "\n"
