import pytest

from loop_weaver.core.errors import InputError
from loop_weaver.core.files import whole
from loop_weaver.core.settings import Settings


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "out.txt"
    path.write_text("old")
    with pytest.raises(RuntimeError), whole(path) as draft:
        draft.write_text("half")
        raise RuntimeError
    assert [one.read_text() for one in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("name", "value"),
    [("min_length", 2_000_000), ("max_fdr", 5), ("threshold", float("nan")), ("seed", -1)],
)
def test_impossible_settings_are_refused_by_name(name, value):
    with pytest.raises(InputError, match=name):
        Settings(**{name: value})
