import shutil
import subprocess
import sys
from pathlib import Path
from typing import Annotated

import pytest

import labgames
from labgames.contract.records import Capacity, snapshot
from labgames.designs.packing import Form, Packed, packed_record
from labgames.designs.parameters import Choice, Count, Number, Seconds, Switch, Text
from labgames.designs.schema import Schema


class Cents(Number):
    stored = Form(int, lambda dollars: round(100 * dollars), "cents")


class Lid(Schema):
    seconds: Annotated[float, Seconds("", 0, 9)]


class Pot(Schema):
    price: Annotated[float, Cents("", 0, 9)]
    lid: Lid | None = None


class Kitchen(Schema):
    cooks: Annotated[int, Count("", 0, 9)] = 3
    heat: Annotated[float, Number("", 0, 9)] = 0.25
    lit: Annotated[bool, Switch("")] = True
    fuel: Annotated[str, Choice("", ("gas", "wood"))] = "wood"
    rest_seconds: Annotated[float, Seconds("", 0, 9)] = 1.5
    delay: Annotated[float, Seconds("", 0, 9)] = 0.0016
    motto: Annotated[str, Text("", str)] = "left out"
    pots: Annotated[list[Pot], Capacity(3)]


KITCHEN = Kitchen(pots=[{"price": 1.25, "lid": {"seconds": 2}}, {"price": 0.5}])


def test_each_kind_has_its_stored_form():
    class Params(Packed, table=Kitchen):
        computed: float

    fields = vars(snapshot(Params.of(KITCHEN)))
    assert [(pot.price_cents, pot.lid.ms) for pot in fields.pop("pots")] == [
        (125, 2000),
        (50, 0),
        (0, 0),
    ]
    expected = {"computed": 0.0, "cooks": 3, "heat": 0.25, "lit": True, "fuel": 1}
    assert repr(fields) == repr(expected | {"rest_ms": 1500, "delay_ms": 2, "pot_count": 2})


def test_two_parameters_cannot_share_a_field():
    class Clashing(Kitchen):
        rest: Annotated[float, Seconds("", 0, 9)] = 1

    with pytest.raises(TypeError, match="two fields would be called rest_ms"):
        packed_record(Clashing)


@pytest.mark.parametrize("game", ["farm", "pachinko", "pastry", "tailoring"])
def test_a_parameter_added_to_design_py_alone_reaches_the_rules(game, tmp_path):
    package = shutil.copytree(Path(labgames.__file__).parent, tmp_path / "labgames")
    source = package / "games" / game / "design.py"
    heading = f"class {labgames.load(game).game.schema.__name__}(Schema):\n"
    added = '    nap_seconds: Annotated[float, Seconds("A nap", 0, 9)] = 1.0\n'
    source.write_text(source.read_text("utf-8").replace(heading, heading + added), "utf-8")
    script = f"""
import labgames
from labgames.engine import plain_engine
design = labgames.load({game!r}).replace({{"nap_seconds": 2.5}})
print(plain_engine(design.game).params(design.game.pack(design.values, None, {{}})).nap_ms)
"""
    shown = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert shown.strip() == "2500"
