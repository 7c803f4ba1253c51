"""A program written against a release keeps working. Each JSON file here is one's `surface`."""

import json
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

from tests.promises import surface

RELEASES = sorted(Path(__file__).parent.glob("*.json"))


@pytest.fixture(params=RELEASES, ids=lambda path: path.stem)
def released(request):
    return json.loads(request.param.read_text("utf-8"))


def still_takes(old, new):
    """Whether every call that fitted `old` fits `new`."""

    def bare(taken):
        return [one.strip("*.=") for one in taken]

    def in_order(taken):
        return bare(one for one in taken if one[0] not in "*.")

    needed = {
        one.lstrip("*") for one in new if not one.endswith("=") and one[:2] not in ("**", "..")
    }
    was_needed = {one.lstrip("*") for one in old if not one.endswith("=")}
    if [one[:2] for one in new] == ["..", "**"]:
        return True
    return (
        in_order(new)[: len(in_order(old))] == in_order(old)
        and set(bare(old)) <= set(bare(new))
        and needed <= was_needed
    )


@pytest.mark.parametrize(
    ("new", "fits"),
    [
        (["a", "b=", "*c=", "*d="], True),
        (["a=", "b=", "c="], True),
        (["a", "b", "*c="], False),
        (["a", "x=", "b=", "*c="], False),
        (["a", "*b=", "*c="], False),
        (["a", "b="], False),
        (["a", "b=", "*c=", "*d"], False),
    ],
)
def test_the_comparison_tells_a_break_from_an_addition(new, fits):
    assert still_takes(["a", "b=", "*c="], new) == fits


def test_every_public_name_is_there_and_takes_the_same_arguments(released):
    broken = {}
    for name, old in released["names"].items():
        module, _, path = name.partition(":")
        try:
            thing = reduce(getattr, path.split("."), import_module(module))
        except (ImportError, AttributeError):
            broken[name] = "gone"
            continue
        if old is not None and not still_takes(old, new := surface.parameters(thing) or []):
            broken[name] = f"{old} became {new}"

    assert not broken, "\n".join(f"{name}: {how}" for name, how in broken.items())


def test_every_route_keeps_its_name_and_path(released):
    assert released["routes"].items() - surface.routes().items() == set()


def test_every_command_keeps_its_flags(released):
    now = surface.commands()

    for name, flags in released["commands"].items():
        assert set(flags) <= set(now[name]), name
