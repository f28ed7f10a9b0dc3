"""The model behind each sample's predictions."""

from collections.abc import Iterator

import pandas as pd

from loop_weaver.report.markup import cell
from loop_weaver.report.results import Results
from loop_weaver.report.section import Chapter, Section, Table

HOW_TO_READ = """A sample's model uses only the assays that the sample shares with the training
samples. Accuracy is measured only where that model had not seen the answer."""


def sections(results: Results) -> Iterator[Section]:
    rows = pd.DataFrame(
        {
            "sample": overview["sample"],
            "method": method,
            "assays_used": ", ".join(about["assays"]),
            "trained_on": ", ".join(about["trained_on"]),
            "what_the_model_saw": about["basis"],
            "details": "; ".join(
                f"{fact}: {cell(value)}" for fact, value in about["facts"].items()
            ),
        }
        for overview in results.records("evaluation/*/summary.json")
        for method, about in overview["methods"].items()
    )
    rows = rows.loc[:, (rows != "").any()]
    alike = rows.groupby(list(rows.columns[1:]), sort=False, as_index=False)
    rows = alike["sample"].agg(", ".join)[rows.columns]
    yield Section(Chapter.CALLS, 40, "The models behind them", HOW_TO_READ, Table(rows))
