"""The config, the schema, the Python defaults and the manual describe the same parameters."""

import dataclasses
import json
import re
import subprocess
import typing

import jsonschema
from pipeline.launch import OLDEST, ROOT

from loop_weaver import __version__
from loop_weaver.core.settings import DEFAULT_TRAINING, DEFAULTS, TargetName
from loop_weaver.evaluation.analyses import ROWS

SCHEMA = json.loads((ROOT / "nextflow_schema.json").read_text())
RULES = {
    name: rule for group in SCHEMA["$defs"].values() for name, rule in group["properties"].items()
}


def test_the_schema_is_valid_and_checks_types():
    jsonschema.Draft202012Validator.check_schema(SCHEMA)
    validator = jsonschema.Draft202012Validator(SCHEMA)
    assert validator.is_valid({"input": "sheet.csv", "seed": 2})
    assert not validator.is_valid({"input": "sheet.csv", "seed": "two"})


def test_the_config_has_the_schemas_defaults_and_the_packages_version(tmp_path):
    command = [OLDEST.program, "config", "-flat", ROOT]
    flat = subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, text=True).stdout
    found = re.findall(r"^params\.(\w+) = (.*)$", flat, re.MULTILINE)
    defaults = {name: json.loads(value.replace("'", '"')) for name, value in found}
    assert defaults == {name: rule.get("default") for name, rule in RULES.items()} | {"help": False}
    assert f"manifest.version = '{__version__}'" in flat


def test_the_schema_has_the_packages_defaults():
    defaults = dataclasses.asdict(DEFAULTS) | dataclasses.asdict(DEFAULT_TRAINING)
    del defaults["threads"]
    defaults["analysis_rows"] = ROWS
    assert {name: RULES[name].get("default") for name in defaults} == defaults
    assert tuple(RULES["target"]["enum"]) == typing.get_args(TargetName)


def test_the_manual_has_every_parameter():
    manual = (ROOT / "docs" / "usage.md").read_text()
    assert [name for name in RULES if f"`--{name}`" not in manual] == []
