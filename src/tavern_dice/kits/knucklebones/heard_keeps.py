"""Keeps as they are said in chat, where one line may name the dice that stay, those that go, or both."""

import re

from tavern_dice.core.errors import IllegalStep
from tavern_dice.core.steps import Dice, Step, show_dice
from tavern_dice.games.knucklebones.hands import HAND_SIZE, WILD, without
from tavern_dice.kits.knucklebones.spoken_keeps import faces_named, keeps_meant
from tavern_dice.parsing.cues import FIDDLING, UNSURE, Cue, Gist, Sayings, doing
from tavern_dice.parsing.phrases import Meaning
from tavern_dice.parsing.spoken_sums import NUMBERS

_FACE = r"(?:(?:one|two|three|four|five|seven|eight|nine|ten|wild|ace|deuce|\d|10)s?|six|sixes)"
_HAND = r"(?:pairs?|trips|triples?|triplets?|trio|quads|straight|bread ?basket|full house|rich palm|set|lot|hand|run)"
_PRAISE = (
    r"(?:lovely|little|pretty|lone|lonely|stray|odd|sad|useless|lousy|miserable|wretched|sorry|worthless|poor|lucky"
    r"|fine|good|nice|damn|damned|bloody|stupid|blasted|precious|beautiful|wee|spare|single|pesky|pathetic|measly"
    r"|sweet|twin|matching|remaining|entire|whole|darling|dear|ugly|rotten|offending|pitiful|solitary|cursed|old"
    r"|last|charming)"
)
_SMALL = r"(?:one of|the|they(?= \w+ \w+s)|my|me|her|his|their"
_SMALL += rf"|that|this|these|those|an?|all|both|only|just|every|of|them|{_PRAISE})"
_RANKED = r"(?:(?:two|three|four) )?(?:highest|lowest|top|higher|lower)(?: two| three| four| pair)?(?: dice| die| one)?"
_THING = (
    rf"(?:{_RANKED}|{_FACE}(?: of a kind| (?:one|die))?|{_HAND}|rest|remainder"
    r"|(?:others?|odd|remaining)(?: one| die| dice)?"
    r"|everything(?: else)?|nothing|none|they all|them|it|all|both"
    r"|these|those|dice|bones|what (?:i|she|he) (?:have|has|got|have got|rolled))"
)
_TERM = rf"(?:{_SMALL} ){{0,4}}{_THING}"
_DICE = (
    rf"(?P<dice>{_TERM}(?:(?: ,)?(?: and| through| but| except(?: for)?| save| bar| with| along with)? {_TERM}){{0,7}})"
    rf"(?! of | (?:but|except|save|bar) {_TERM})"
)
_KEEPING = (
    rf"(?:{doing('keep hold retain save bank lock guard stick stay stand sit')}|{doing('hang')}(?= on))"
)
_THROWING = doing(
    "reroll rethrow roll throw toss discard ditch drop dump chuck lose scrap swap bin"
    " cast recast redo replace fling banish"
)
_TAKING = doing("pick pluck scoop gather snatch sweep rake grab take lift collect")
_AGAIN = r"(?: again| back| away| out| over)?"

KEEPS: Sayings = (
    (
        "keep",
        rf"{_KEEPING}(?: on to| onto| back| with| on| in| hold of| pat with| by| ,)? {_DICE}"
        r"(?: back| aside| close| safe)?…",
    ),
    ("keep", rf"{doing('set put')} (?:aside {_DICE})…"),
    ("keep", rf"{doing('set put leave')} {_DICE} (?:aside|be|alone|where \w+ \w+|as \w+ \w+|on the table)…"),
    (
        "keep",
        rf"{_DICE} (?:can |will |shall |are |is )?(?:stays?|staying|stands?|bides?|remains?|keepers|a keeper|kept)"
        r"(?: put| aboard| right| where \w+ \w+| on the table)*…",
    ),
    (
        "throw",
        rf"(?:{_THROWING}(?: away| out| back| ,)?|{doing('get')} rid of"
        rf"|(?:away|out|off|overboard|back in \w+ cup) with) {_DICE}{_AGAIN}…",
    ),
    (
        "throw",
        rf"{_DICE} (?:can |may |will |must |has to |have to |are |is |gets? )?"
        rf"(?:go|goes|going|rerolled|rolled|thrown|try(?= again)){_AGAIN}(?: hang)?…",
    ),
    ("keep", rf"{_DICE} (?:i|we|SELF) (?:will |shall |am |can )?(?:be )?{doing('keep hold save retain')}…"),
    (
        "keep",
        rf"(?:only |just )?{_DICE} (?:is |are |not )(?:worth (?:keeping|saving|holding)|mine|safe|going nowhere)…",
    ),
    ("keep", rf"{_DICE} (?:stops?|sits?|stands?) (?:right )?(?:here|there|where)…"),
    (
        "keep",
        rf"{doing('cup cover shield protect place put lay')}(?: \w+){{1,3}}? (?:over|round|around) {_DICE}…",
    ),
    ("throw", rf"{_DICE} (?:i|we|SELF) (?:will |shall |am |can )?(?:be )?{_THROWING}…"),
    (
        "throw",
        rf"{doing('flick send knock push put drop sweep shove scoop')} {_DICE} (?:back|away|overboard)…",
    ),
    ("throw", rf"{_DICE} (?:can |may |will )?(?:walks? the plank|gets? another \w+|back in)…"),
    (
        "keep",
        rf"(?:{_TAKING}|{doing('pull draw slide move push nudge')}) {_DICE} (?:close|aside|to one side)…",
    ),
    ("keep", rf"{doing('pin trap cover')} {_DICE} (?:under|beneath|with)…"),
    ("throw", rf"(?:begone|farewell|goodbye|bye)(?: ,)? {_DICE}"),
    ("pat", rf"{doing('play')} (?:them|these)(?: \w+ly)? as they (?:lie|are|stand|fell)"),
    ("take", rf"{_TAKING} (?:up|back|out) {_DICE}…"),
    ("take", rf"{_TAKING} {_DICE}(?: up| back)?…"),
    ("take", rf"{doing('put return')} {_DICE}(?: back)? (?:in|into|to) \w+ cup"),
    ("keep", rf"{doing('leave')} (?:(?P<dice>the (?:rest|others?|pairs?))(?: lying)?)"),
    ("only", rf"(?:just|only|(?=(?:all|everything) (?:but|except|save)))\s?{_DICE}"),
    ("pat", rf"{doing('stand stay sit hold')} pat|{doing('stand')}|no (?:rerolls?|changes?)(?: needed)?"),
    ("reroll", rf"(?:need (?:to|for a|a) )?{doing('reroll')}(?: anything| a thing| any| a single \w+)?"),
    (
        "reroll",
        rf"{doing('touch change roll')} (?:a thing|anything|these|them|this|any(?: of them)?"
        r"|a single \w+(?: of them)?)",
    ),
)

_PRONOUN = re.compile(r"(?:all |both )?(?:of )?(?:them|it|these|those)(?: both| all)?|both|every one")
_REST = re.compile(
    r"(?:all )?(?:the |her |his |my )?(?:rest|remainder|odd one|(?:others?|remaining)(?: (?P<count>\w+))?)"
    r"(?: dice| ones)?|everything else"
)
_MENTION = re.compile(
    rf"(?<!\S)(?:{_SMALL} )*(?:{_FACE}|{_HAND})(?: (?:{_SMALL} |and )*(?:{_FACE}|kind))*(?!\S)"
)
_FIDDLING = re.compile(rf"\b(?:{FIDDLING}|bit(?:es|ing))")
_SIGNS = {
    "keep": re.compile(
        rf"\b(?:{doing('keep retain save')}(?! \w+ing| (?:an )?eye)|keepers"
        rf"|{doing('set')} .*(?:apart|aside))\b"
    ),
    "throw": re.compile(rf"\b(?:{doing('reroll rethrow discard banish')}|begone|back in(?:to)? the cup)\b"),
}
_HARMLESS = re.compile(
    r"(?:in|into|on|onto|to|towards?|for|from|with|without|as|at|by|across|over|under|off|out|up|down|back|aside"
    r"|i|besides|too|like|where"
    r"|while|because|since|this|once|one more|here|there|right|safe|close|tight|well|alone|\w+ly|\w+ing)\b"
)
"""What may follow the dice that are named. Any other word may narrow them down, as in "the two highest"."""


def keep_meant(said: Gist, held: Dice, player: str) -> Meaning:
    cues = [cue for cue in said.cues if cue.name != "reroll" or cue.denied]
    cues = [cue for cue in cues if not cue.doubt] or cues
    if not said.cues and (cues := _frank_cues(said)):
        said = Gist(tuple(cues), "")
    if not cues:
        return Meaning()
    doubt = cues[0].doubt
    mentions = _MENTION.findall(said.rest)
    kept: list[str] = []
    thrown: list[str] = []
    keeps: set[Dice] | None = None
    rests = []
    for cue in cues:
        keeping = (cue.name in ("keep", "only", "pat")) != cue.denied
        words = _plainly(re.sub(_RANKED, lambda named: _ranked(named[0], held), cue.dice))
        if rest := _REST.fullmatch(cue.dice) or _REST.fullmatch(words):
            rests.append((keeping, rest["count"]))
        elif not words:
            keeps = {held}
            doubt = doubt or ("" if keeping else UNSURE)
        elif _PRONOUN.fullmatch(words) and "all" not in words and (kept or thrown):
            continue
        elif _PRONOUN.fullmatch(words) and "all" not in words:
            doubt = doubt or ("" if len(mentions) == 1 else UNSURE)
            (kept if keeping else thrown).append(_plainly(mentions.pop()) if mentions else "all")
        else:
            (kept if keeping else thrown).append(words)
        doubt = doubt or _doubt_of(cue, said, len(cues))
    if not (kept or thrown or keeps):
        if len(mentions) != 1 or not rests:
            return Meaning()
        # "Three fives. I will reroll the rest."
        (thrown if rests[0][0] else kept).append(_plainly(mentions.pop()))
    if kept[1:] and any(words.startswith("only") for words in kept):
        doubt = doubt or "The line speaks of other dice as well."
    try:
        keeps = _agreeing(kept, thrown, held, keeps)
    except LookupError:
        return Meaning()
    for keeping, count in rests:
        if (kept or thrown) and not (thrown if keeping else kept):
            doubt = doubt or "The dice that are named and the rest seem to go the same way."
        if count in NUMBERS or (count or "").isdigit():
            size = NUMBERS.get(count) or int(count)
            keeps = {keep for keep in keeps if len(keep) == (size if keeping else HAND_SIZE - size)}
    if not keeps - {()}:
        if doubt or all(cue.name in ("take", "only") for cue in cues):
            return Meaning()
        raise IllegalStep(
            "At least one die must be kept."
            if keeps
            else f"It does not fit the dice, which are {show_dice(held)}."
        )
    steps = tuple(
        Step("keeps", player, keep) for keep in sorted(keeps - {()}, key=lambda keep: (len(keep), keep))
    )
    unnamed = () if (kept and thrown) or rests else without(held, steps[0].dice) if kept else steps[0].dice
    if set(unnamed) & faces_named(" ".join(mentions)) and not doubt:
        doubt = "The line speaks of other dice as well."
    return Meaning(steps, "That could be more than one keep." if steps[1:] else doubt)


def _frank_cues(said: Gist) -> list[Cue]:
    """Where no saying fits, each clause that names dice must have words for keeping them or for throwing them."""
    cues = []
    for clause in re.split(r" , | and (?=\w+(?:s|ing) the)", " , ".join(said.frank)):
        ways = [name for name, signs in _SIGNS.items() if signs.search(clause)]
        named = _MENTION.findall(re.sub(r"the other \w+|\w+ (?:dice|fresh|new|more)\b", "", clause))
        if len(ways) == 1 and not (_FIDDLING.search(clause) or re.search(r"(?<!SELF) keeps", clause)):
            for dice in named:
                after = clause.partition(dice)[2].strip()
                runs_on = "" if _SIGNS[ways[0]].match(after) else after
                cues.append(Cue(ways[0], dice, dice=dice, own=True, runs_on=runs_on))
    return (
        cues
        if faces_named(" ".join(_MENTION.findall(said.rest))) <= faces_named(_counted(said, cues))
        else []
    )


def _counted(said: Gist, cues: list[Cue]) -> str:
    """The dice that cues name, and the numbers that only count dice."""
    counts = re.findall(r"(?<=the other )\w+|\w+(?= (?:dice|fresh|new|more)\b)", said.rest)
    return " ".join([*counts, *(cue.dice for cue in cues)])


def _plainly(dice: str) -> str:
    dice = re.sub(r"^one of (?:the|my|me|her|his) (\w+?)(?:(?<=six)e)?s\b", r"a \1", dice)
    dice = re.sub(r"(\w+) through (\w+)", _run, dice)
    dice = re.sub(
        rf"\b{_PRAISE} |(?<=\w) (?:one|die|bones)$(?<=wild one)", "", dice.replace("single one", "one")
    )
    dice = re.sub(r"\bthe[my] (?!all|both|and)", "the ", dice).replace("run", "straight")
    dice = re.sub(r"\b(?:along )?with\b|,", "and", dice).replace("deuce", "two").replace("trio", "trips")
    return re.sub(
        r"^what .*|^(?:her|his) (?:hand|dice)$|^every (?:last )?one of them$|^they all$",
        "all",
        dice.replace("bones", "dice"),
    )


def _ranked(words: str, held: Dice) -> str:
    """As faces. With a wild in hand, it is anyone's guess whether that is high or low."""
    faces = sorted(held, reverse="low" not in words)
    if "pair" in words:
        faces = [face for face in faces if held.count(face) == 2][:2]
    else:
        faces = faces[: max(NUMBERS.get(word, 1) for word in words.split())]
    return " ".join(map(str, faces)) if faces and WILD not in held else words


def _run(ends: re.Match[str]) -> str:
    first, last = (min(faces_named(end), default=0) for end in ends.groups())
    return " ".join(map(str, range(first, last + 1))) if 0 < first < last else ends[0]


def _doubt_of(cue: Cue, said: Gist, cues: int) -> str:
    """A die may be picked up only to be looked at, and "I keep my hand on my purse" keeps none."""
    looking = cue.name == "take" and cues == 1 and (_FIDDLING.search(said.rest) or not cue.told)
    vague = re.fullmatch(r"it all|\w+ hand", cue.dice) and (cue.runs_on or not cue.own)
    if cue.runs_on and cue.words.endswith(cue.dice) and not _HARMLESS.match(cue.runs_on):
        return f'It is unclear which dice "{cue.dice} {cue.runs_on.split()[0]}" are.'
    return UNSURE if looking or vague or (cue.denied and cue.dice and cues == 1) else ""


def _agreeing(kept: list[str], thrown: list[str], held: Dice, keeps: set[Dice] | None) -> set[Dice]:
    for phrases, rerolling in ((kept, False), (thrown, True)):
        if phrases:
            each = [keeps_meant(phrase, held, rerolling) for phrase in phrases]
            # Two phrases name more dice, unless they are the same dice twice.
            found = set.intersection(*each) or keeps_meant(" and ".join(phrases), held, rerolling)
            keeps = found if keeps is None else keeps & found
    return keeps or set()
