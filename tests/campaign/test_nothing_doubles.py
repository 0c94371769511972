"""Each way in which a campaign could hand someone a second copy of what they hold."""

from msgspec.structs import replace

from tavern_dice import Valuable
from tavern_dice.campaign import edits
from tavern_dice.campaign.opening import Venue
from tavern_dice.scene.den import Person
from tavern_dice.scene.den_file import read_den
from tavern_dice.table.actions import seats
from tavern_dice.table.actions.scene import cards
from tavern_dice.table.local import HOST
from tavern_dice.table.stored.state import Card
from tavern_dice.table.views.den import as_a_den
from tavern_dice.table.views.table import table_view
from tests.support.campaigns import CELLAR, TEXT

RING = Valuable("ring", 500, pocketed=True)


def things_of(ours, name):
    return [thing.name for thing in ours.game.player(name).valuables]


def test_a_den_that_is_replaced_by_tonights_table(ours):
    ours.deal("Ada: gains ring worth 5gp", "Ada: gives ring to Sal")
    ours.act(seats.leave, HOST, "Barkeep")
    ours.act(seats.add_npc, HOST, "Tom")
    ours.open(Venue(CELLAR.name, as_a_den(ours.table)))
    assert (ours.seated, things_of(ours, "Sal")) == (["Sal", "Tom"], ["map", "ring"])


def test_a_thing_that_is_reworded_in_the_den(ours):
    ours.deal("Sal: gives map to Ada")
    ours.open(read_den(TEXT.replace('"map"', '"old map"')), "Ada")
    assert (things_of(ours, "Sal"), things_of(ours, "Ada")) == ([], ["map"])


def test_a_card_from_someone_who_comes_back_in_mid_round(ours):
    ours.deal("Ada: gains ring worth 5gp", "Ada: pockets ring")
    ours.open(CELLAR, "Bram")
    ours.play("round")
    ours.sit("Ada")
    assert table_view(ours.table).seats[-1].valuables == (RING,)
    ours.act(cards.hand_in, HOST, "Ada", Card(valuables=(RING,)))
    ours.play("abandon")
    assert things_of(ours, "Ada") == ["ring"]


def test_a_name_that_is_typed_in_another_case(ours):
    ours.open(CELLAR)
    ours.deal("ada: joins 5gp")
    ours.end()
    assert [player.name for player in ours.campaign.players] == ["Ada", "Bram"]


def test_a_dens_party_that_lists_someone_under_their_old_name(ours):
    ours.end()
    ours.edit(edits.rename_person, ours.person("Ada").id, "Adeline")
    ours.open(replace(CELLAR, party=(Person("Ada", valuables=(RING,)), Person("Cole"))))
    assert table_view(ours.table).scene.party == ["Cole"]


def test_two_copies_of_an_npc_made_one(ours):
    ours.open(replace(CELLAR, name="The Cellar again"))
    ours.end()
    ours.edit(edits.merge_people, ours.person("Sal").id, ours.person("Sal", 1).id)
    assert [thing.name for thing in ours.person("Sal").character.hidden] == ["seal"]


def test_things_of_one_name_stay_pocketed_or_offered(ours):
    ours.deal("Ada: gains ring worth 5gp", "Ada: gains ring worth 50gp")
    ours.deal("Ada: pockets ring", "Ada: pockets ring", "Ada: offers ring")
    left = ours.game.player("Ada")
    ours.open(CELLAR, "Ada")
    assert ours.game.player("Ada") == left
