"""Write report/multiqc_report.html from the figures of earlier steps."""

from pathlib import Path

from loop_weaver.core.errors import InputError
from loop_weaver.report.page import gather, write_page
from loop_weaver.report.results import Results


def report(*, results: list[Path], outdir: Path) -> None:
    """
    Args:
        results: Folders that hold evaluation/, hic/ or biology/.
    """
    for folder in results:
        if not folder.is_dir():
            raise InputError("there is no such folder.", folder)
    write_page(gather(Results(results)), outdir / "report" / "multiqc_report.html")
