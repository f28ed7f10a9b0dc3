"""What the user sees when a run cannot start."""

import json

import pytest
from pipeline.launch import (
    CTCF,
    DATA,
    GENOME,
    LOOPS,
    OLDEST,
    ROOT,
    STRICT,
    files_in,
    run,
    write_sheet,
)

from loop_weaver.cli import main

both = pytest.mark.parametrize("nextflow", [OLDEST, STRICT], ids=["oldest", "strict"])
MINIMAL = ("--input", DATA / "minimal.csv", *GENOME)


def assert_plain(output):
    for noise in ("Traceback", "Command executed", "Exception", "Check script"):
        assert noise not in output


def test_help_lists_every_parameter_and_writes_nothing(project, tmp_path):
    done = run(OLDEST, project, tmp_path, "--help")
    schema = json.loads((ROOT / "nextflow_schema.json").read_text())
    for group in schema["$defs"].values():
        for name, rule in group["properties"].items():
            assert f"--{name} " in done.output and rule["description"] in done.output
    assert not (tmp_path / "results").exists()


@both
def test_every_bad_parameter_is_named(nextflow, project, tmp_path):
    wrong = "--seeed 3 --min_length 10kb --max_length 2.5 --threshold 2 --target cohesin"
    arguments = (*wrong.split(), "--max_memory", "8", "--chrom-sizes", "x", "--gtf")
    done = run(nextflow, project, tmp_path, "--help", "false", *arguments, status=1)
    for message in (
        "--seeed is not a parameter. Did you mean --seed?",
        "Did you mean --chrom_sizes?",
        "--min_length must be a whole number from 1 to 2147483647, not '10kb'.",
        "--max_length must be a whole number",
        "--threshold must be a number from 0 to 1, not '2'.",
        "--target must be one of ctcf, rnapii, hic_loops, hic_map, not 'cohesin'.",
        "--max_memory must be written like 8.GB",
        "--gtf needs a value.",
        "--input is needed",
    ):
        assert message in done.output
    assert_plain(done.output)
    assert not done.tasks


def test_missing_reference_files_are_named(project, tmp_path):
    done = run(OLDEST, project, tmp_path, *MINIMAL, "--gtf", "no.gtf", "--pairs", ".", status=1)
    assert "--gtf: there is no file no.gtf" in done.output
    assert "--pairs: there is no file ." in done.output


def test_another_targets_folder_is_left_as_it_was(project, tmp_path):
    """The command and the pipeline each read the record themselves, so they must agree on it."""
    results = tmp_path / "results"
    options = [str(word).replace("--chrom_sizes", "--chrom-sizes") for word in MINIMAL]
    main(["predict", *options, "--target=hic_loops", "--max-length=50000", f"--outdir={results}"])
    before = files_in(results)
    done = run(OLDEST, project, tmp_path, *MINIMAL, status=1)
    assert "holds results for the target hic_loops, not ctcf" in done.output
    assert done.files == before


def test_an_input_among_the_results_is_not_replaced(project, tmp_path):
    name, content = "predictions/alpha/weaver.loops.bedpe", b"chr1\t0\t900\tchr1\t50000\t50900\n"
    earlier = tmp_path / "results" / name
    earlier.parent.mkdir(parents=True)
    earlier.write_bytes(content)
    sheet = write_sheet(tmp_path / "sheet.csv", [CTCF, LOOPS])
    done = run(STRICT, project, tmp_path, "--input", sheet, *GENOME, "--pairs", earlier, status=1)
    assert "weaver.loops.bedpe is an input, and this run would replace it" in done.output
    assert done.files[name] == content


def test_a_bad_samplesheet_gives_its_message_alone(project, tmp_path):
    sheet = write_sheet(tmp_path / "sheet.csv", [("a", "peeks", "CTCF", "a.bed", "")])
    done = run(STRICT, project, tmp_path, "--input", sheet, *GENOME, status=1)
    assert "\nsheet.csv, line 2: 'peeks' is not a type." in done.output
    assert_plain(done.output)


def test_all_bad_files_are_reported_before_any_work(project, tmp_path):
    (tmp_path / "empty.bed").touch()
    rows = [
        CTCF,
        ("alpha", "peaks", "RAD21", "absent.bed", ""),
        ("alpha", "peaks", "DNase", "empty.bed", ""),
        LOOPS,
    ]
    sheet = write_sheet(tmp_path / "sheet.csv", rows)
    options = "--input", sheet, *GENOME, "--train_chroms", "chr99"
    done = run(OLDEST, project, tmp_path, *options, status=1)
    assert "train_chroms 'chr99' does not name" in done.output
    assert "absent.bed: there is no such file" in done.output
    assert "empty.bed: " in done.output
    assert_plain(done.output)
    assert set(done.count()) <= {"PLAN", "CHECK"}
    assert all("trace_" in name for name in done.files)


def test_a_later_steps_message_is_the_last_word(project, tmp_path):
    options = *MINIMAL, "--min_length", "1", "--max_length", "2"
    done = run(STRICT, project, tmp_path, *options, status=1)
    assert "ERROR ~ sample alpha has no two weaver anchors" in done.output.split("Work dir")[-1]
    assert not done.under("report")
