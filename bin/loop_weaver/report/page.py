"""Gathering the sections, and rendering them as one self-contained MultiQC page."""

import gzip
import re
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from hashlib import sha256
from html import escape
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

import multiqc
from multiqc.core.write_results import write_results

from loop_weaver import __version__
from loop_weaver.core.errors import InputError
from loop_weaver.core.files import whole
from loop_weaver.report import markup, plots, sections
from loop_weaver.report.results import Absent, Results
from loop_weaver.report.section import (
    INTRODUCTIONS,
    Boxes,
    Cards,
    Chapter,
    Pictures,
    Section,
    Table,
)

_CONFIG = {
    "title": "Loop Weaver",
    "intro_text": f"Chromatin loops predicted from 1D epigenomic data by version {__version__}.",
    "custom_css_files": [str(Path(__file__).with_name("page.css"))],
    "show_analysis_paths": False,
    "show_analysis_time": False,
    "no_ai": True,
    "no_version_check": True,
    "fn_clean_sample_names": False,
    "make_data_dir": False,
    "skip_generalstats": True,
    "plots_force_interactive": True,
    "plots_defer_loading_numseries": 10_000,
    "template_dark_mode": False,
}
_BOXES = " Boxes span the quartiles, and whiskers the 5th to the 95th percentile."


def gather(results: Results) -> Iterator[Section]:
    """Every section for which the run made the files."""
    for module in iter_modules(sections.__path__):
        if not module.name.startswith("_"):
            with suppress(Absent):
                yield from import_module(f"{sections.__name__}.{module.name}").sections(results)


def write_page(content: Iterable[Section], path: Path) -> None:
    """Not by `multiqc.write_report`, which obeys every MultiQC config file that it can find."""
    multiqc.reset()
    multiqc.config.update(_CONFIG)
    multiqc.report.creation_date = datetime.fromtimestamp(0, UTC)
    content = sorted(content, key=lambda section: section.order)
    for chapter in Chapter:
        anchor, about = f"chapter-{chapter.name.lower()}", INTRODUCTIONS.get(chapter)
        module = multiqc.BaseMultiqcModule(chapter.value, anchor, info=about)
        for section in (one for one in content if one.chapter is chapter):
            _add(module, section)
        if module.sections:
            multiqc.report.modules.append(module)
    if not multiqc.report.modules:
        raise InputError("there is nothing to report. Name folders that hold an evaluation folder.")
    with whole(path) as draft:
        multiqc.config.update({"output_dir": str(draft.parent), "filename": draft.name})
        try:
            page = write_results(return_html=True)
        finally:
            multiqc.report.remove_tmp_dir()
        assert page is not None
        draft.write_text(_repeatable(page), encoding="utf-8")


def _add(module: multiqc.BaseMultiqcModule, section: Section) -> None:
    """Add a section, unless it has nothing to show."""
    anchor = re.sub(r"[^a-z0-9]+", "-", section.title.lower()).strip("-")
    plot, content = None, ""
    text = section.how_to_read + _BOXES * isinstance(section.chart, Boxes)
    match chart := section.chart:
        case Table():
            content = markup.table_html(chart) if len(chart.rows) else ""
        case Pictures():
            content = markup.pictures_html(chart) if chart.files else ""
        case Cards():
            content = markup.cards_html(chart) if chart.sentences else ""
        case _:
            plot = plots.draw(chart, f"{module.anchor}-plot-{len(module.sections)}", section.title)
    if plot or content:
        module.add_section(
            name=escape(section.title),
            anchor=f"section-{anchor}",
            description=markup.paragraphs(text),
            plot=plot,
            content=content,
            autoformat=False,
        )


def _repeatable(page: str) -> str:
    """The page without the time in its packed plot data, and with an id that follows from it."""
    packed, random_id = multiqc.report.plot_compressed_json, multiqc.report.report_uuid
    timeless = gzip.compress(gzip.decompress(b64decode(packed)), mtime=0)
    page = page.replace(packed, b64encode(timeless).decode())
    return page.replace(random_id, sha256(timeless).hexdigest()[:32])
