"""What a campaign remembers from one evening to the next."""

import pytest
from msgspec.structs import replace

from tavern_dice import TavernError, Valuable
from tavern_dice.campaign import edits, limits
from tavern_dice.campaign.opening import Venue
from tavern_dice.campaign.views import Reader, campaign_view
from tavern_dice.core.bank import Debt
from tavern_dice.records.ledger import ledger
from tavern_dice.scene.den import Den, Person
from tavern_dice.scene.den_file import read_den
from tavern_dice.table.actions import closing, house_rules, seats
from tavern_dice.table.actions.scene import cards, characters
from tavern_dice.table.actions.scene.cheating_and_drink import set_scene
from tavern_dice.table.actions.settings import set_options
from tavern_dice.table.local import HOST
from tavern_dice.table.stored.state import Card
from tavern_dice.table.typed_lines.orders import read_order
from tavern_dice.table.views.den import as_a_den
from tests.support.campaigns import CELLAR, TEXT, Chronicle
from tests.support.scenes import seat

INN = Den("The Inn", "devil-fives", npcs=(Person("Barkeep", "timid"),))


def all_go_out_but(ours, name):
    ours.play("round")
    while ours.game.in_round:
        asked = ours.game.pending()
        ours.play("rolls" if asked.kind == "roll" else "stays" if asked.player == name else "out")


def test_a_den_opens_as_it_was_left(ours):
    ours.act(set_scene, HOST, {"cheating": False, "false_tells": False})
    ours.act(house_rules.set_dice, HOST, "real")
    ours.act(house_rules.set_rules, HOST, {"kickers": False})
    ours.act(set_options, HOST, coach=True, timer=30, npc_dice=True, locked=True)
    ours.act(seats.set_npc, HOST, "Sal", "drunk", True)
    ours.act(characters.bring_out, HOST, "Sal", "seal")
    ours.act(characters.set_portrait, HOST, "Ada", "elf, hood", None)
    ours.deal("Ada: gains ring worth 5gp", "Bram: sits 1", "Sal: sits 4", "Sal: gives map to Bram")
    ours.act(seats.leave, HOST, "Barkeep")
    ours.act(seats.add_npc, HOST, "Wren", "timid")
    left = ours.table
    assert [npc.name for npc in as_a_den(left).npcs] == ["Sal", "Wren"]
    ours.open(CELLAR, "ada", "BRAM")
    assert ours.game.players == tuple(each for each in left.game.players if each.name != "Barkeep")
    assert ours.game.player("Ada").valuables == (Valuable("ring", 500, pocketed=False),)
    assert (ours.game.rules, ours.game.dice_kind) == (left.game.rules, "real")
    assert ours.table.settings == replace(left.settings, locked=False)
    assert ours.table.scene.options == left.scene.options
    assert (ours.table.seat("Sal").npc, ours.table.seat("Sal").puppet) == ("drunk", True)
    assert all(ours.table.scene.character(name) == left.scene.character(name) for name in ours.seated)
    theirs = Chronicle()
    theirs.open(CELLAR)
    assert theirs.game.players == tuple(map(CELLAR.player, CELLAR.npcs))


def test_a_dens_party_keeps_an_offered_valuable_offered():
    ours = Chronicle()
    ours.open(replace(INN, party=(Person("Ada", purse=0, valuables=(Valuable("ring", 500),)),)), "Ada")
    ours.play("round")
    assert "Ada" in ours.table.playing


def test_changes_to_the_dens_text_show_and_what_is_remembered_wins_over_its_purses(ours):
    ours.deal("Sal: pays 5gp to Ada", "Sal: gives map to Ada")
    ours.act(characters.set_character, HOST, "Sal", {"insight": 4})
    text = TEXT.replace('"20gp"', '"99gp"\nsleight = 7').replace('"9gp"', '"10gp"').replace("Pay up", "Well")
    text = text.replace("valuables = [", 'valuables = [{ name = "key", worth = "1gp" }, ')
    ours.open(
        read_den(text.replace('name = "Barkeep"', 'name = "Limpet"') + '[[npcs]]\nname = "Gull"'),
        "Ada",
        "Bram",
    )
    sal = ours.table.scene.character("Sal")
    assert (sal.sleight, sal.insight, sal.lines) == (7, 4, {"debtor": ("Well, {name}.",)})
    assert (ours.game.player("Sal").coin, ours.game.player("Sal").valuables) == (
        1500,
        (Valuable("key", 100),),
    )
    assert sorted(ours.table.playing) == ["Ada", "Bram", "Gull", "Limpet", "Sal"]


def test_whoever_finds_no_seat_watches(ours):
    ours.open(CELLAR, "Cole", "Ada", "Bram")
    assert ours.table.playing == ["Sal", "Barkeep", "Cole", "Ada"]
    assert (ours.table.seat("Bram").watcher, ours.game.player("Bram").coin) == (True, 5000)


def test_a_debt_comes_onto_the_record_once_and_only_when_both_are_there(ours):
    ours.deal("Sal: lends 10gp to Bram", "Ada: lends 1gp to Bram")
    assert "Bram still owed Sal 10gp." in ours.end()
    ours.open(INN, "Bram")
    assert ours.game.bank.debts == ()
    ours.open(CELLAR, "Bram")
    assert ours.game.bank.debts == (Debt("Bram", "Sal", 1000),)
    assert '"Pay up, Bram." says Sal.' in ours.story
    ours.act(seats.leave, HOST, "Bram")
    ours.act(seats.come_back, HOST, "Bram")
    ours.sit("Ada", watch=True)
    assert [step for step in ours.steps if "owes" in step] == [
        "Bram: owes 10gp to Sal",
        "Bram: owes 1gp to Ada",
    ]


def test_a_creditor_asks_for_their_coin_when_the_debtor_wins(ours):
    ours.deal("Sal: lends 2gp to Bram")
    all_go_out_but(ours, "Ada")
    ours.wait()
    assert ours.table.requests == ()
    all_go_out_but(ours, "Bram")
    ours.wait()
    assert ours.greetings()[-1] == ("Sal", "collects", "Bram")
    ours.answer("Bram")
    assert ours.steps[-1] == "Bram: repays 2gp to Sal"
    assert "Bram paid off a debt to Sal." in ours.end()
    assert ours.campaign.debts == ()


def test_npcs_greet_each_kind_of_guest_differently_and_one_tap_brings_a_broke_or_caught_npc_back(ours):
    assert [moment for _, moment, _ in ours.greetings()] == ["stranger", "stranger"]
    ours.deal("Barkeep: purse 1gp", "Ada: lends 1gp to Sal")
    all_go_out_but(ours, "Bram")
    ours.wait()
    ours.play("round")
    ours.cheat(3, 1)
    ours.accuse("Ada", "Sal", 20)
    ours.rule()
    story = ours.end()
    assert "Ada caught Sal cheating." in story
    assert "Barkeep was cleaned out." in story
    ours.open(CELLAR)
    assert (ours.seated, ours.table.playing) == (["Sal", "Barkeep"], [])
    for name in ours.seated:
        ours.act(seats.restock, HOST, name)
    assert (ours.table.playing, ours.game.player("Barkeep").coin) == (["Sal", "Barkeep"], 5000)
    ours.sit("Ada", "Bram")
    assert ours.greetings() == [("Sal", "creditor", "Ada"), ("Barkeep", "nemesis", "Bram")]


def test_a_cheat_is_known_in_every_den_until_the_game_master_wipes_it(ours):
    ours.play("round; rolls; rolls")
    ours.cheat(3, 1)
    ours.accuse("Bram", "Ada", 20)
    ours.rule()
    ours.open(INN, "Ada", "Bram")
    assert ours.greetings() == [("Barkeep", "cheat", "Ada"), ("Barkeep", "stranger", "Bram")]
    assert "Ada" in ours.table.playing
    ours.end()
    ours.edit(edits.wipe_deed, ours.person("Ada").id, 0)
    ours.open(INN, "Ada")
    assert ours.greetings() == [("Barkeep", "regular", "Ada")]


def test_ending_an_evening_hands_back_its_stakes_and_convicts_nobody(ours):
    ours.act(read_order("first to 3 wins for 4gp from Bram"), HOST)
    ours.deal("Sal: wagers map for 5gp against Ada")
    ours.play("round")
    ours.cheat(3, 1)
    ours.accuse("Ada", "Sal", 20)
    assert ours.end() == "Ada and Bram sat down to Knucklebones with Sal and Barkeep at The Cellar."
    assert [(each.coin, len(each.valuables), each.deeds) for each in ours.campaign.people.values()] == [
        (2000, 1, ()),
        *[(5000, 0, ())] * 3,
    ]
    with pytest.raises(TavernError, match="moved on"):
        ours.act(closing.set_closed, HOST, False)


def test_what_a_player_brings_tonight_is_shown_as_between_evenings(ours):
    ours.open(CELLAR, "Ada")
    ours.act(cards.hand_in, seat("Ada"), "Ada", Card(8000, (Valuable("axe", 700),)))
    ours.act(cards.answer_card, HOST, "Ada", True)
    past = ours.history()
    ada = next(each for each in ledger(past.record, (), past.left_with).accounts if each.name == "Ada")
    assert (ada.coin_between, ada.gained_between, ada.coin_given, ada.net) == (
        3000,
        (Valuable("axe", 700),),
        0,
        0,
    )


def test_two_dens_barkeeps_are_two_people_unless_the_game_master_says_otherwise(ours):
    ours.deal("Barkeep: lends 3gp to Ada")
    ours.open(INN, "Ada")
    assert (ours.game.player("Barkeep").coin, ours.game.bank.debts) == (5000, ())
    ours.deal("Barkeep: lends 1gp to Ada")
    ours.end()
    ours.edit(edits.merge_people, ours.person("Barkeep").id, ours.person("Barkeep", 1).id)
    ours.open(INN, "Ada")
    assert (ours.game.player("Barkeep").coin, ours.game.bank.debts) == (9600, (Debt("Ada", "Barkeep", 400),))


def test_an_identity_outlasts_a_new_name_even_one_that_an_npc_has(ours):
    ours.deal("Sal: lends 3gp to Ada")
    ours.end()
    with pytest.raises(TavernError, match="Another player is called"):
        ours.edit(edits.rename_person, ours.person("Ada").id, "bram")
    ours.edit(edits.rename_person, ours.person("Ada").id, "Sal")
    ours.open(CELLAR, "Sal")
    assert ours.game.bank.debts == (Debt("Sal", "Sal 2", 300),)
    assert ours.table.scene.character("Sal").lines == {}
    with pytest.raises(TavernError, match="Someone else in this campaign"):
        ours.act(seats.add_npc, HOST, "Bram")


def test_the_plain_table_keeps_its_regulars_through_a_change_of_game():
    ours = Chronicle()
    ours.open(Venue(game="knucklebones"), "Ada")
    ours.act(seats.add_npc, HOST)
    ours.deal("Old Tom: pays 7gp to Ada")
    ours.open(Venue(game="devil-fives"), "Ada")
    assert (ours.game.name, [each.coin for each in ours.game.players]) == ("devil-fives", [5700, 4300])


def test_a_forgotten_den_opens_as_it_is_written(ours):
    ours.deal("Sal: lends 3gp to Ada")
    ours.end()
    ours.edit(edits.forget_place, CELLAR.name)
    ours.open(CELLAR, "Ada")
    assert ([each.coin for each in ours.game.players], ours.game.bank.debts) == ([2000, 5000, 5300], ())


def test_a_player_sees_their_own_part_and_no_secret(ours):
    ours.deal("Sal: lends 3gp to Ada", "Sal: lends 1gp to Bram")
    ours.end()
    view = campaign_view("", 1, ours.campaign, [], None, Reader(False, (ours.person("Ada").id,)))
    assert [person.name for person in view.people if person.holds] == ["Ada"]
    assert ([debt.amount for debt in view.debts], view.places) == ([300], [])
    assert "seal" not in repr(view)


def test_a_campaign_that_is_full_says_so_and_loses_nothing(ours, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PEOPLE", 4)
    ours.sit("Cole", watch=True)
    with pytest.raises(TavernError, match="holds 4 people at most"):
        ours.open(CELLAR)
    ours.edit(edits.forget_person, ours.person("Cole").id)
    ours.open(CELLAR)
    assert ours.campaign.evenings == 2


def test_only_an_npc_who_was_sent_away_stays_away(ours):
    ours.act(characters.set_state, HOST, "Sal", "under the table")
    ours.act(characters.set_state, HOST, "Sal", "sober")
    ours.deal("Barkeep: purse 0gp")
    ours.play("round")
    ours.act(seats.leave, HOST, "Barkeep")
    ours.open(CELLAR)
    assert ours.seated == ["Sal"]


def test_an_npc_who_is_added_again_keeps_their_style(ours):
    ours.act(seats.set_npc, HOST, "Sal", "reckless", None)
    ours.act(seats.leave, HOST, "Sal")
    ours.open(CELLAR)
    ours.act(seats.add_npc, HOST, "Sal")
    assert ours.table.seat("Sal").npc == "reckless"


def test_merging_in_an_npc_who_was_sent_away_sends_nobody_away(ours):
    ours.act(seats.leave, HOST, "Barkeep")
    ours.end()
    ours.edit(edits.merge_people, ours.person("Sal").id, ours.person("Barkeep").id)
    ours.open(CELLAR)
    assert ours.seated == ["Sal"]


def test_one_rewritten_rule_leaves_the_tables_other_changes(ours):
    ours.act(house_rules.set_rules, HOST, {"kickers": False})
    ours.open(read_den(TEXT.replace('max_ante = "1gp"', 'max_ante = "3gp"')))
    assert (ours.game.rules.max_ante, ours.game.rules.kickers) == (300, False)
