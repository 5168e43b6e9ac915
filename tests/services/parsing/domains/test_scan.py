import json
import lzma

import pytest

from lexigraph.errors import InputError
from lexigraph.services.parsing.domains.scan import Scan
from lexigraph.services.parsing.programs import read_program


def actions(program):
    return " ".join(Scan().run(read_program(program)).answer)


def test_commands():
    program = "i_after(i_twice(i_jump()), i_turn(i_left, i_opposite))"
    assert actions(program) == "I_TURN_LEFT I_TURN_LEFT I_JUMP I_JUMP"
    assert actions("i_run(i_right, i_around)") == " ".join(["I_TURN_RIGHT I_RUN"] * 4)


@pytest.mark.parametrize("program", ["i_walk(i_around)", "i_turn", "i_twice(i_left)", "i_left"])
def test_what_is_no_command_is_refused(program):
    with pytest.raises(InputError):
        actions(program)


def test_every_test_program_gives_its_actions(shared_data):
    with lzma.open(shared_data / "parsing" / "scan" / "simple_test.jsonl.xz") as file:
        rows = [json.loads(line) for line in file]
    assert [row for row in rows if actions(row["program"]) != row["answer"]] == []
