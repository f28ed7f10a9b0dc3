"""What the Hi-C sections share."""

from loop_weaver.report.results import Results
from loop_weaver.report.section import Pictures


def pictures(results: Results, kind: str) -> Pictures:
    """Every hic/SAMPLE/METHOD.`kind`.png, captioned with its sample and method."""
    files = results.files(f"hic/*/*.{kind}.png")
    return Pictures({f"{file.parent.name}, {file.name.partition('.')[0]}": file for file in files})
