"""Devil Fives in words."""

from pathlib import Path

from tavern_dice.core.errors import counted, listed
from tavern_dice.core.events import Event
from tavern_dice.core.money import format_amount as coin
from tavern_dice.core.pending import Option
from tavern_dice.core.steps import Step
from tavern_dice.games.devil_fives import events as devil
from tavern_dice.games.devil_fives.game import DevilFives
from tavern_dice.games.devil_fives.gods import gods_needed, missing_gods
from tavern_dice.kits.devil_fives.outlook import is_hopeless, prices_ahead
from tavern_dice.narration.prompts import stake_warning
from tavern_dice.narration.story import a_die
from tavern_dice.narration.words import ButtonStyle, Verb, Words


class DevilFivesWords(Words[DevilFives]):
    blurb = (
        "Spin the dagger and roll for the four gods. Two fives, and the devil names his price. For 2 to 10."
    )
    read_aloud = (
        "A dagger is slapped down flat in front of you. Nobody explains, because nobody here has ever needed it "
        "explained: you have been asked to play. Five dice rattle in a cup that still smells of its last drink. "
        "Find the four gods, thank the emperors, and pray that the devil is busy elsewhere."
    )
    lore = (
        "Farmers, miners and soldiers play it all over the Protected Lands, and smiths leave a small knob on a "
        "dagger's guard so that it will spin. The faces from one to four are the land's four gods, and to hold them "
        "all is to hold the world in balance. The six is for the six emperors of the Old Empire, who could stand in "
        "for any god, and who are still owed a drink. The fives belong to devils, who will always offer you terms."
    )
    how_to_play = Path(__file__).with_name("rules.md").read_text("utf-8")
    pot, opener = "offering", "first spinner"
    verbs = {
        "buys": Verb("Buy", "roll one more die", "buying a die", "main", rolls_at_once=True, pause=0.4),
        "bargains": Verb("Bargain", "match the offering, and buy a die", "bargaining", "danger", pause=2),
        "passes": Verb("Pass", "end your turn", "passing"),
        "drinks": Verb("Drink", "your character drinks, and plays on", "drinking", "main"),
        "refuses": Verb(
            "Refuse",
            "be booted from the game",
            "refusing the drink",
            "danger",
            "Refusing the cup means being booted from the game.",
        ),
    }
    keeping_on = Verb("Keep buying", "until you win, or the devil comes", "keeps buying")
    tones = {devil.FourGods: "good", devil.Booted: "warning", devil.DevilCame: "dread"}
    deciding = (devil.FourGods,)

    def meaning(self, game: DevilFives, option: Option) -> str:
        if is_hopeless(game) and option.verb != "passes":
            return "no die could win this turn"
        if not option.picks:
            return super().meaning(game, option)
        return f"{'match the offering, ' if option.verb == 'bargains' else ''}pick up a die and roll it again"

    def style(self, game: DevilFives, option: Option) -> ButtonStyle:
        style = super().style(game, option)
        if is_hopeless(game) and style != "danger":
            return "main" if option.verb == "passes" else "plain"
        return style

    def doing(self, step: Step) -> str:
        if not step.dice:
            return super().doing(step)
        return f"{'bargaining and ' if step.verb == 'bargains' else ''}picking up a {step.dice[0]}"

    def peril(self, game: DevilFives, option: Option) -> str:
        if not option.cost or game.players[game.seat].means - option.cost >= game.rules.pittance:
            return ""
        return "This leaves too little for another pittance. Unless this die wins, you may be ousted."

    def throw_warning(self, game: DevilFives) -> str:
        if game.phase != "spin":
            return ""
        spinner, pittance = game.players[game.seat], game.rules.pittance
        if spinner.means < pittance:
            return f"If the dagger points back, {spinner.name} cannot pay the pittance and is ousted."
        warning = stake_warning(spinner, pittance)
        return warning and f"If the dagger points back, it costs a pittance. {warning}"

    def tell(self, event: Event) -> str | None:
        match event:
            case devil.OfferingMade(each, spinner):
                return f"Everyone puts {coin(each)} into the offering, and {spinner} takes up the dagger."
            case devil.SpinPaidFor(player, amount):
                return f"{player} pays a pittance of {coin(amount)} to spin again."
            case devil.Drank(player, drinks):
                return f"{player} drinks to the emperors (cup {drinks})."
            case devil.Booted(player):
                return f"{player} refuses the cup, insults the empire and is booted from the game."
            case devil.FourGods(player, showing):
                missing = missing_gods(showing)
                emperors = "an emperor" if len(missing) == 1 else "emperors"
                help_ = f", with {emperors} standing in for {listed(map(str, missing))}" if missing else ""
                return f"The four gods answer {player}{help_}!"
            case devil.DevilCame(player, price):
                return f"Devil fives! The devil asks {coin(price)} of {player} to roll on."
            case devil.Bought(player, amount, bargain, picked_up):
                if bargain:
                    pick = f" and picks up {a_die(picked_up)}" if picked_up else ""
                    return f"{player} strikes the devil's bargain for {coin(amount)}{pick}."
                return f"{player} pays {coin(amount)} {f'to pick up {a_die(picked_up)}' if picked_up else 'for a die'}."
            case devil.Passed(player, "extra-five"):
                return f"Another five! The devil collects, and {player} must pass."
            case devil.Passed(player, "too-dear"):
                return f"{player} cannot afford the bargain and must pass."
            case devil.Passed(player, "priced-out"):
                return f"{player} cannot afford the next die and must pass."
            case devil.Passed(player, "no-pick-up"):
                return f"{player} has five dice down and no pick-up left, and must pass."
            case devil.Passed(player):
                return f"{player} passes."
        return None

    def explain(self, game: DevilFives) -> str:
        rules, pittance = game.rules, coin(game.rules.pittance)
        goal = "Show 1, 2, 3 and 4, the four gods, to take the offering. A 6, an emperor, stands in for any of them."
        ending = "rolling any five" if rules.after_bargain == "any-five" else "a third five showing"
        if is_hopeless(game):
            gods = counted(gods_needed(game.turn.dice), "more god")
            few = counted(len(prices_ahead(game)), "die", "dice")
            return (
                f"No die could win this turn: it takes {gods}, and only {few} can be bought. Passing is free."
            )
        match game.phase:
            case "spin":
                return f"Whoever the dagger points at takes the dice. If it points back, the spinner pays {pittance}."
            case "roll":
                return goal
            case "drink":
                return (
                    "A six honours the emperors: the character drinks, or is booted, even on a winning roll."
                )
            case "devil":
                die = "the next die's price" if rules.dearer_dice else "a pittance"
                return (
                    f"Two fives bring the devil. Pass for free, or bargain: pay the whole offering and {die} "
                    f"to roll on. After that, {ending} ends your turn."
                )
            case "buy":
                warned = f"After your bargain, {ending} ends the turn."
                danger = warned if game.turn.bargained else "Beware two fives."
                cost = (
                    "Each die costs twice the last."
                    if rules.dearer_dice
                    else f"Each further die costs {pittance}."
                )
                return f"{goal} {cost} {danger}"
            case "over":
                return f"Everyone pays {coin(rules.offering)} into the offering, and the dagger picks who rolls. {goal}"
