"""Text, tables and pictures as HTML."""

from base64 import b64encode
from html import escape
from numbers import Real

import pandas as pd

from loop_weaver.report.section import Cards, Pictures, Table

MOST_ROWS = 30
SMALLEST_P = 1e-300


def label(column: object) -> str:
    """A column's name as a heading."""
    words = str(column).replace("p_value", "p-value").replace("_", " ")
    return words[:1].upper() + words[1:] if words.split(" ")[0].islower() else words


def paragraphs(text: str) -> str:
    """One that starts with a bullet is set as an item of a list."""
    parts = (escape(" ".join(part.split())) for part in text.split("\n\n"))
    return "".join(
        f'<p class="lw-item">{one}</p>' if one[:1] == "•" else f"<p>{one}</p>" for one in parts
    )


def cell(value: object, form: str | None = None) -> str:
    """A value as a reader wants it: a dash if missing, and no more digits than mean something."""
    if pd.isna(value):
        return "\N{EN DASH}"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if not isinstance(value, Real):
        return str(value)
    number = float(value)
    usual = "{:,.0f}" if number.is_integer() or abs(number) >= 100 else "{:.3g}"
    return (form or usual).format(value)


def p_value(p: float) -> str:
    return f"< {SMALLEST_P}" if p < SMALLEST_P else f"{p:.2g}"


def table_html(table: Table) -> str:
    rows = table.rows
    sides = [' class="number"' * pd.api.types.is_numeric_dtype(kind) for kind in rows.dtypes]
    forms = [table.formats.get(column) for column in rows.columns]
    if "p_value" in rows and pd.api.types.is_numeric_dtype(rows["p_value"]):
        rows = rows.assign(p_value=rows["p_value"].map(p_value, na_action="ignore"))

    def line(tag: str, texts: list[str]) -> str:
        cells = zip(sides, map(escape, texts), strict=True)
        return "<tr>" + "".join(f"<{tag}{side}>{text}</{tag}>" for side, text in cells) + "</tr>"

    head = line("th", [label(column) for column in rows.columns])
    body = "\n".join(line("td", list(map(cell, row, forms))) for row in rows.to_numpy(object))
    markup = f'<table class="table table-sm"><thead>{head}</thead><tbody>{body}</tbody></table>'
    if len(rows) <= MOST_ROWS:
        return f'<div class="lw-table">{markup}</div>'
    hint = f'<p class="text-muted d-print-none">Scroll the table to see all {len(rows):,} rows.</p>'
    return f'<div class="lw-table lw-long">{markup}</div>{hint}'


def pictures_html(pictures: Pictures) -> str:
    figures = (
        f"<figure><figcaption>{escape(caption)}</figcaption>"
        f'<img alt="{escape(caption)}" '
        f'src="data:image/png;base64,{b64encode(path.read_bytes()).decode()}"></figure>'
        for caption, path in pictures.files.items()
    )
    return f'<div class="lw-pictures">{"".join(figures)}</div>'


def cards_html(cards: Cards) -> str:
    boxes = (
        f'<div class="card card-body"><h4>{escape(heading)}</h4>'
        f"{''.join(map(paragraphs, sentences))}</div>"
        for heading, sentences in cards.sentences.items()
    )
    return f'<div class="lw-grid">{"".join(boxes)}</div>'
