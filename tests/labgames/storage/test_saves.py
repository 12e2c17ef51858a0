import json

import pytest

from labgames.contract.records import snapshot
from labgames.games.farm.records import Move
from labgames.sessions.setup import StorageError
from labgames.storage.saves import Save
from tests.labgames.games.farm.helpers import Player, bonus, design

ECONOMY = design(bonuses=[bonus(100)])


@pytest.fixture
def saved(tmp_path):
    """A player in the middle of a pattern, and the file that holds their game."""
    player = Player(ECONOMY, 55, unlock=3, seed=9).do(Move.HAND).click(2).wait(1.234).follow(1)
    Save(ECONOMY).store(player.session)
    return player, tmp_path / "home/saves" / f"{ECONOMY.id}.json"


@pytest.mark.parametrize("resaved", [False, True])
def test_a_resumed_game_is_the_same_game(saved, resaved):
    player, path = saved
    if resaved:
        path.write_text(
            json.dumps(json.loads(path.read_text()), indent=2), "utf-8-sig", newline="\r\n"
        )
    session = Player(ECONOMY).session
    assert Save(ECONOMY).resume(session)
    for one in (session, player.session):
        one.advance_to(99_000)
    assert snapshot(session.state) == snapshot(player.farm)


def test_another_design_has_its_own_save(saved):
    assert not Save(design()).resume(Player(design()).session)


@pytest.mark.parametrize("then", ["resume", "store"])
@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:200], "is damaged"),
        (lambda text: "", "is damaged"),
        (lambda text: "[]", "is damaged"),
        (lambda text: "[" * 99_999, "is damaged"),
        (lambda text: text.replace('"wallet": 1', '"wallet": 9'), "is damaged"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "another format"),
        (
            lambda text: text.replace('"rules_version": 1', '"rules_version": 0'),
            "another rules version",
        ),
    ],
)
def test_a_bad_save_is_set_aside_and_never_overwritten(saved, damage, message, then):
    player, path = saved
    damaged = damage(path.read_text())
    path.write_text(damaged)
    with pytest.raises(StorageError, match=message) as error:
        getattr(Save(ECONOMY), then)(player.session)
    Save(ECONOMY).store(player.session)
    (aside,) = set(path.parent.iterdir()) - {path}
    assert aside.read_text() == damaged
    assert aside.name in str(error.value)
