"""Every public name of a release still imports from its old path, and takes the same arguments."""

import importlib
import json
from collections import defaultdict
from pathlib import Path

import pytest

from tests.released.api import signature

RELEASED = defaultdict(dict)
for release in Path(__file__).parent.glob("*.json"):
    for path, parameters in json.loads(release.read_text("utf-8")).items():
        module, name = path.split(":")
        RELEASED[module][name] = parameters


@pytest.mark.filterwarnings("ignore:.*has moved to:DeprecationWarning")
@pytest.mark.parametrize("module", RELEASED)
def test_each_released_name_is_where_it_was_with_its_signature(module):
    for name, released in RELEASED[module].items():
        thing = importlib.import_module(module)
        for part in name.split("."):
            assert part in dir(thing), name
            thing = getattr(thing, part)
        if released is not None:
            before, now = released.split(), signature(thing).split()
            assert now[: len(before)] == before, name
            assert all(added.endswith("=") for added in now[len(before) :]), name
