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


def find_method(name: str, target: str) -> Method:
    if target not in _DECLARED.get(name, ()):
        able = ", ".join(other for other in NAMES if target in _DECLARED[other])
        raise InputError(f"there is no method '{name}' for the target {target}. Use {able}.")
    return resolve_name(f"{__name__}.{_DECLARED[name][target]}")
