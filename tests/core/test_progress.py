import pytest

from loop_weaver.cli import main

STEPS = ["Reading the genome", "Finding motifs", "Reading assays", "Writing"]


@pytest.mark.parametrize("terminal", [True, False])
def test_long_steps_show_only_on_a_terminal(terminal, test_data, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("TTY_COMPATIBLE", str(int(terminal)))
    monkeypatch.setenv("TERM", "xterm")
    files = f"--input={test_data / 'minimal.csv'}", f"--fasta={test_data / 'genome.fa.gz'}"
    main(["predict", *files, f"--outdir={tmp_path}", "--threads=1"])
    printed = capsys.readouterr()
    assert [step for step in STEPS if step in printed.err] == STEPS * terminal
    assert printed.out.startswith("alpha: ")
