"""The methods, each a declaration over the shared machinery."""

from pkgutil import resolve_name

from loop_weaver.core.errors import InputError
from loop_weaver.methods.method import Method

_DECLARED = {
    "weaver": {
        "ctcf": "weaver:CTCF",
        "rnapii": "weaver:RNAPII",
        "hic_loops": "weaver:HIC_LOOPS",
        "hic_map": "contact_map:WEAVER",
    },
    "lollipop": {
        "ctcf": "lollipop:CTCF",
        "rnapii": "lollipop:RNAPII",
        "hic_loops": "lollipop:HIC_LOOPS",
    },
    "3depiloop": {
        "ctcf": "epiloop:CTCF",
        "rnapii": "epiloop:RNAPII",
        "hic_loops": "epiloop:HIC_LOOPS",
        "hic_map": "contact_map:EPILOOP",
    },
}
NAMES = tuple(_DECLARED)
EDITION = 2
"""Rises when a method's anchors or features change. A model is applied as its edition was."""
_FORMER = {
    (1, "weaver", "ctcf"): "weaver:CTCF_1",
    (1, "weaver", "rnapii"): "weaver:RNAPII_1",
    (1, "weaver", "hic_loops"): "weaver:HIC_LOOPS_1",
}


def find_method(name: str, target: str, edition: int = EDITION) -> Method:
    if target not in _DECLARED.get(name, ()):
        able = ", ".join(other for other in NAMES if target in _DECLARED[other])
        raise InputError(f"there is no method '{name}' for the target {target}. Use {able}.")
    declared = _FORMER.get((edition, name, target), _DECLARED[name][target])
    return resolve_name(f"{__name__}.{declared}")
