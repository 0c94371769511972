"""The words for each line of a table's log."""

from msgspec.structs import asdict

from tavern_dice.core.errors import listed
from tavern_dice.core.events import Event, Handed, Watching
from tavern_dice.narration.contests import entry_words
from tavern_dice.narration.steps import show_step
from tavern_dice.narration.story import stake_name, tell
from tavern_dice.npcs.lines import NAME, spoken_line
from tavern_dice.scene.state import Scene
from tavern_dice.scene.tournament import goal_words
from tavern_dice.table.stored.log import Emote, Happening, Talk

_NO_SCENE = Scene()
_NOTES = {
    "locked": "The seats are locked.",
    "unlocked": "The seats are open again.",
    "timer-on": "Each turn may now take {seconds} seconds.",
    "timer-off": "The turn timer is off.",
    "coach-in": "The coach is in: everyone can see the odds.",
    "coach-out": "The coach is out.",
    "hushed": "The game master asks for quiet.",
    "unhushed": "Everyone may talk again.",
    "npc-dice-on": "The table throws for the NPCs, and people throw their own dice.",
    "npc-dice-off": "The NPCs throw real dice, like everyone else.",
    "closed": "The table is closed.",
    "reopened": "The table is open again.",
    "seat-freed": "{player}'s seat is free to be claimed again.",
    "seat-claimed": "{player} takes their seat again.",
    "waiting": "{player} is waiting for a seat.",
    "joining": "{player} will join at the next round.",
    "leaving": "{player} will leave when this round ends, and till then passes or goes out.",
    "removed": "The game master removes {player} from the table.",
    "last-standing": "{player} is the last one standing.",
    "deserted": "Nobody is left who wants to play this round.",
    "time-up": "Time is up for {player}.",
    "taken-back": "The game master takes back {steps}.",
    "undone": "{steps} was a slip of the finger, and is undone.",
    "restored": "The table is restored from a backup. Whatever was played after that is lost.",
    "setup-unread": "The record's line of table settings is damaged, so the table has the usual ones.",
    "scene-unread": "The record's characters stay behind. To have them here, save a den in the terminal.",
    "cheating-on": "Cheating is allowed here. Anyone may try it, and anyone may accuse.",
    "cheating-off": "From now on, nobody can cheat.",
    "accusation": "{player} accuses {other} of cheating! The d20 shows {roll}, with {bonus:+} for Insight.",
    "accusation-told": "{player} accuses {other} of cheating, with an Insight check of {roll}.",
    "accusation-unrolled": "{player} accuses {other} of cheating!",
    "held": "The game master pauses the table.",
    "going-on": "Play goes on.",
    "end-set": "Tonight is a tournament. {goal} takes it.",
    "end-off": "The tournament is cut short, and any prize goes back.",
    "champion": "{player} is the champion of the evening!",
    "caught": "{other} is caught cheating!",
    "cleared": "Nothing is found on {other}.",
    "dropped": "The game master lets the matter drop.",
    "revealed": "The game master reveals every attempt to cheat.",
    "drink-ale": "The cup is filled with ale, and it will tell.",
    "drink-wine": "The cup is filled with wine, and it will tell.",
    "drink-spirits": "The cup is filled with spirits, and they will tell.",
    "drink-off": "Drink no longer tells on anyone.",
    "state-0": "{player} is sober.",
    "state-1": "{player} is tipsy.",
    "state-2": "{player} is drunk.",
    "state-3": "{player} slides under the table.",
    "declined": "{player} turns down {steps}.",
    "refused": "The game master does not allow {steps}.",
    "fell-through": "{steps} is no longer possible, and is dropped.",
    "lapsed": "{steps} was still waiting when the table closed, and is dropped.",
    "contest-roll": "{player}'s d20 shows {roll}, with {bonus:+}.",
    "challenge-off": "Nothing comes of {player}'s challenge to {other}.",
    "card-overspent": "{player} has already lost or paid out more than their card's purse, and is left with no coin.",
    "card-at-stake": "{player}'s card gives up something that is at stake. It stays at stake.",
    "card-too-full": "{player} has no room for the last of the valuables on their card.",
    "card-refused": "The game master sends {player}'s character back.",
}
"""A journal stores these keys, so reword freely but never rename or remove one."""
_EMOTES: dict[Emote, tuple[str, str]] = {
    "laughs": ("roars with laughter", "laughs at"),
    "toasts": ("raises a cup", "raises a cup to"),
    "applauds": ("thumps the table", "thumps the table for"),
    "groans": ("groans", "groans at"),
    "glares": ("glares round the table", "glares at"),
    "shrugs": ("shrugs", "shrugs at"),
}
"""Made to the whole table, and to one person."""


def _told(event: Event, scene: Scene) -> str | None:
    """The house is only where a tournament's prize is kept, and no character."""
    match event:
        case Watching(player) if player == scene.house:
            return None
        case Handed(player, to, what) if to == scene.house:
            return f"{player} puts up {stake_name(what)} as the prize."
        case Handed(player, to, what) if player == scene.house:
            return f"{to} takes {stake_name(what)}."
    return tell(event, scene.own_pastimes)


def worded(happening: Happening, scene: Scene = _NO_SCENE) -> str | None:
    if isinstance(happening, Event):
        return _told(happening, scene)
    if isinstance(happening, Talk):
        if happening.emote:
            to_all, to_one = _EMOTES[happening.emote]
            gesture = f"{to_one} {happening.to}" if happening.to else to_all
            return f"{happening.player} {gesture}."
        line = happening.text or spoken_line(happening.style, happening.moment, happening.line)
        return line.replace(NAME, happening.to) if happening.to else line
    if happening.text:
        return happening.text
    steps = listed(entry_words(step) or f"“{show_step(step)}”" for step in happening.steps)
    goal = goal_words(happening.goal) if happening.goal else ""
    return _NOTES[happening.what].format_map(asdict(happening) | {"steps": steps, "goal": goal})


def as_a_line(happening: Happening, scene: Scene = _NO_SCENE) -> str | None:
    """The same, with the speaker named."""
    text = worded(happening, scene)
    return (
        f'"{text}" says {happening.player}.' if isinstance(happening, Talk) and not happening.emote else text
    )
