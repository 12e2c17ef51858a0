"""A released name, argument, flag or parameter works in every later release.

`public_api.txt` lists them. A line may be added to it, and a signature may gain an optional
argument at its end. No line may go.
"""

from pathlib import Path

import pytest

from tests import public_api

PINNED = set(Path(__file__).with_name("public_api.txt").read_text(encoding="utf-8").splitlines())


@pytest.fixture(scope="module")
def today():
    return set(public_api.lines())


def test_nothing_public_is_gone_or_changed(today):
    assert sorted(PINNED - today) == []


def test_all_that_is_public_is_pinned(today):
    assert sorted(today - PINNED) == []
