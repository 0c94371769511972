import json

import pytest

from tavern_dice import BadFile, load_record, read_record
from tests.support.helpers import CASES


def cases(kind):
    paths = sorted((CASES / kind).glob("*.toml"))
    assert paths
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


@cases("legal")
def test_a_legal_record_replays_to_its_json(path):
    expected = json.loads(path.with_suffix(".json").read_text())
    summary = load_record(path).game.summary()
    assert {key: summary[key] for key in expected} == expected


@cases("illegal")
def test_an_illegal_record_is_refused_at_its_last_step(path):
    *lines, last, close = path.read_text().splitlines()
    with pytest.raises(BadFile) as refusal:
        load_record(path)
    assert str(refusal.value).startswith(f'{path}, line {len(lines) + 1}: "{last}" is refused.')
    assert "Possible here" in str(refusal.value)
    read_record("\n".join([*lines, close]))
