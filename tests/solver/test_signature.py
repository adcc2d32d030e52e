"""A change to a search, a feature or a weight shows here. signature.py says what to do if it was meant."""

import json

import pytest

from tests.samples import DATA
from tests.solver.signature import PARTS, signature


@pytest.mark.parametrize("part", PARTS)
def test_every_search_does_what_it_did(part):
    assert signature([part])[part] == json.loads((DATA / "signature.json").read_text())[part]
