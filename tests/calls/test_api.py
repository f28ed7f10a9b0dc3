import re

import pytest

from loop_weaver import api


def test_the_examples_of_the_manual_run(test_data, monkeypatch):
    monkeypatch.chdir(test_data.parent)
    manual = (test_data.parent / "docs" / "api.md").read_text()
    names = {}
    for example in re.findall(r"```python\n(.*?)```", manual, re.DOTALL):
        exec(example, names)
    assert 0 < len(names["strict"].loops) < len(names["loops"])


def test_bad_input_raises_the_documented_error(cells):
    with pytest.raises(api.InputError, match="lacks SMC3"):
        api.train(cells, assays=["CTCF", "SMC3"])
