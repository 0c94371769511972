"""An exported campaign reads back whole, and damage is refused clearly."""

import json
import random

import pytest
from msgspec.structs import replace

from tavern_dice import TavernError
from tavern_dice.campaign import files
from tavern_dice.campaign.files import read_file, write_file
from tavern_dice.campaign.stories import story_of
from tavern_dice.campaign.views import Reader, campaign_view
from tavern_dice.core.coinage import NAMED
from tavern_dice.core.coins import using
from tavern_dice.scene.den import SHIPPED
from tests.support.campaigns import Chronicle


@pytest.fixture(scope="module")
def ours():
    chronicle = Chronicle(coins=NAMED["crowns"], hosts=("a key's hash",))
    for den in SHIPPED:
        chronicle.open(den, "Señor Núñez", "Bram")
        with using(NAMED["crowns"]):
            chronicle.deal("Bram: lends 1ss to Señor Núñez")
    chronicle.end()
    chronicle.evenings[0] = replace(chronicle.evenings[0], story="It rained.\nA lot.")
    return chronicle


@pytest.fixture(scope="module")
def text(ours):
    return write_file(ours.campaign, ours.evenings)


def test_it_reads_back_whole_without_its_keys(ours, text):
    found = read_file(text.encode())
    keyless = ours.campaign.with_people(replace(person, key=None) for person in ours.campaign.people.values())
    assert found.campaign == replace(keyless, hosts=())
    assert [(story_of(kept), kept.record) for kept in found.evenings] == [
        (story_of(k), k.record) for k in ours.evenings
    ]
    assert "a key's hash" not in text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_saving_it_again_in_an_editor_is_no_damage(text, encoding):
    resaved = json.dumps(json.loads(text), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert read_file(resaved.encode(encoding)) == read_file(text.encode())


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[: len(text) // 2], "cut short"),
        (lambda text: text.replace('"amount": 48', '"amount": 47'), "changed since it was exported"),
        (lambda text: text.replace('campaign": 1', 'campaign": 2'), "newer Tavern Dice"),
        (lambda text: 'name = "A den"', "not a campaign's file"),
        (lambda text: "", "not a campaign's file"),
        (lambda text: text + " " * files.MAX_FILE_BYTES, "20 MB at most"),
    ],
)
def test_damage_is_refused_with_its_cause(text, damage, cause):
    with pytest.raises(TavernError, match=cause):
        read_file(damage(text).encode())


def places_in(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from places_in(inner)


def test_a_forged_file_is_refused_or_else_can_be_shown_and_played(text):
    rng, refused = random.Random(0), 0
    for _ in range(300):
        contents = json.loads(text)
        del contents["tavern_dice_campaign"], contents["check"]
        holder, key = rng.choice(list(places_in(contents)))
        holder[key] = rng.choice([None, -1, 10**15, "", "9", "a:\n\x1b", [], {}, True])
        forged = json.dumps({"tavern_dice_campaign": 1, "check": files._check_of(contents), **contents})
        try:
            found = read_file(forged.encode())
        except TavernError:
            refused += 1
            continue
        theirs = Chronicle()
        theirs.save(found.campaign)
        campaign_view("", 1, found.campaign, [], None, Reader(host=True))
        assert "\x1b" not in "".join(map(story_of, found.evenings))
        try:
            theirs.open(rng.choice(SHIPPED), "Bram")
        except TavernError as refusal:
            assert refusal.code == "too-large"
    assert 150 < refused < 300
