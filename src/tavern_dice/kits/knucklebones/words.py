"""Knucklebones in words."""

from pathlib import Path

from tavern_dice.core.errors import listed
from tavern_dice.core.events import Event
from tavern_dice.core.money import format_amount as coin
from tavern_dice.core.pending import Option
from tavern_dice.core.steps import Step, show_dice
from tavern_dice.games.knucklebones import events as bones
from tavern_dice.games.knucklebones.death import fine_for
from tavern_dice.games.knucklebones.game import Knucklebones
from tavern_dice.games.knucklebones.hands import CATEGORIES, HAND_SIZE, WILD
from tavern_dice.kits.knucklebones.hand_names import CATEGORY_NAMES, hand_name, why_better
from tavern_dice.narration.story import a_die, a_roll
from tavern_dice.narration.words import Verb, Words


class KnucklebonesWords(Words[Knucklebones]):
    blurb = (
        "Five dice each, one bet and one re-roll. Ones are wild, and five make a Hand of Death. For 2 to 8."
    )
    read_aloud = (
        "Someone shoves the mugs aside and counts out five ten-sided bones for each of you. Everything is thrown in "
        "the open, so there is no bluffing, only nerve. Ones are wild. Promise the table five of them, and the room "
        "goes quiet: that is the Hand of Death."
    )
    lore = (
        "It is a game of port towns, and no two harbours play it quite alike. Once in a lifetime two players tie, and "
        "go on tying through all five dice. Then the dead have judged the matter, and somebody carries the pot to "
        "the nearest temple of Kelemvor. Nobody keeps a coin back, since that would slight not only him, but "
        "Jergal and Myrkul too."
    )
    how_to_play = Path(__file__).with_name("rules.md").read_text("utf-8")
    opener = "Roller"
    verbs = {
        "antes": Verb("Ante", "what everyone pays to play", "calling an ante of", "main"),
        "stays": Verb("Stay", "", "staying", "main"),
        "raises": Verb("Raise", "lift the stake", "raising"),
        "declares": Verb("Declare", "go for a Hand of Death", "declaring", "danger", pause=2),
        "out": Verb("Out", "lose what you paid", "going out"),
        "full out": Verb("Full out", "lose what you paid, and no more", "calling full out"),
        "keeps": Verb("Keep", "keep one to five dice, and roll the rest", "keeping", "main", pause=0.6),
    }
    tones = {
        bones.Showdown: "showdown",
        bones.CountOffCalled: "heading",
        bones.Fined: "warning",
        bones.Declared: "dread",
        bones.DeathPaid: "dread",
        bones.JudgedByTheDead: "dread",
    }
    deciding = (bones.Showdown, bones.CountOffWon, bones.Fined, bones.DeathPaid, bones.JudgedByTheDead)

    def meaning(self, game: Knucklebones, option: Option) -> str:
        if (game.phase, option.verb) == ("answer", "stays"):
            return "free now, but you help pay five times the pot if it comes off"
        return super().meaning(game, option)

    def doing(self, step: Step) -> str:
        return "keeping all five" if len(step.dice) == HAND_SIZE else super().doing(step)

    def tell(self, event: Event) -> str | None:
        match event:
            case bones.AnteCalled(player, amount):
                return f"{player} is the Roller, and everyone antes {coin(amount)}."
            case bones.HandRolled(player, dice, showing, hand):
                return f"{player} rolls {a_roll(dice, showing)}: {hand_name(hand)}."
            case bones.Stayed(player, amount):
                return f"{player} pays {coin(amount)} to stay." if amount else f"{player} stays."
            case bones.Raised(player, by, stake):
                return f"{player} raises by {coin(by)}, to a stake of {coin(stake)}."
            case bones.WentOut(player, full):
                return f"{player} calls full out." if full else f"{player} goes out."
            case bones.Declared(player):
                return f"{player} declares for a Hand of Death!"
            case bones.Kept(player, dice):
                return f"{player} keeps {'all five' if len(dice) == HAND_SIZE else show_dice(dice)}."
            case bones.Showdown(hands, best):
                (first, hand), (second, runner_up) = hands[:2]
                if len(best) > 1:
                    return f"Showdown: {listed(best)} tie with {hand_name(hand)}."
                return (
                    f"Showdown: {first} has {hand_name(hand)}. {second} comes next with "
                    f"{hand_name(runner_up)}, but {why_better(hand, runner_up)}."
                )
            case bones.CountOffCalled(players, 1):
                return f"Count Off! {listed(players)} roll one die each. Highest wins, and a 1 loses at once."
            case bones.CountOffCalled(players, die):
                return f"{listed(players)} are still tied. Count Off, die {die} of {HAND_SIZE}."
            case bones.CountOffRolled(player, face):
                return f"{player} rolls {a_die(face)}{' and loses the Count Off' if face == WILD else ''}."
            case bones.CountOffWon(player):
                return f"{player} wins the Count Off."
            case bones.JudgedByTheDead(worth):
                return f"Five dice and still tied: Judged By The Dead! {coin(worth)} goes to the temple of Kelemvor."
            case bones.Fined(player, amount, missed):
                cause = " missed the Hand of Death" if missed else "'s Hand of Death is beaten"
                return f"{player}{cause}, and the fine is {coin(amount)}."
            case bones.DeathPaid(player, pot, shares, unpaid):
                paying = listed(f"{name} pays {coin(share)}" for name, share in shares)
                short = f" Nobody can cover the last {coin(unpaid)}, and it goes unpaid." if unpaid else ""
                return f"Hand of Death! {player} is owed five times the pot of {coin(pot)}: {paying}.{short}"
        return None

    def explain(self, game: Knucklebones) -> str:
        order = f"From low to high: {', '.join(CATEGORY_NAMES[category] for category in CATEGORIES)}."
        death = (
            "A declarer re-rolls all but their 1s. Five 1s win five times the pot, "
            f"but are fined {coin(fine_for(game.round, game.rules))} against a straight or Rich Palm."
        )
        match game.phase:
            case "ante":
                return "The Roller names the ante. Everyone pays it, then rolls five dice."
            case "deal" | "reroll":
                return f"The best hand takes the pot, and 1s are wild. {order}"
            case "raise":
                bet = "Bet, and then re-roll once. Stay by matching the stake, raise it, or go out."
                return (
                    f"{bet} Or, holding a 1, declare. {death}" if game.pending().option("declares") else bet
                )
            case "answer":
                return f"Stay and risk a Hand of Death, or call full out and lose only what you have put in. {death}"
            case "settle":
                return (
                    "The stake rose after your turn. Match it to stay, or go out. There are no more raises."
                )
            case "keep":
                return f"Keep one to five dice and roll the rest, once. 1s are wild. {order}"
            case "count-off":
                return (
                    "Tied players roll one die each. The highest wins, and a 1 loses at once. "
                    "After five ties the pot goes to the temple."
                )
            case "over":
                return "Everyone antes and rolls five dice, bets once, then re-rolls. The best hand wins; 1s are wild."
