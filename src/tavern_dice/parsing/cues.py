"""Finding the clauses of a line that say a move.

A clause counts only if all of it is understood: who does it, the saying itself, and what trails after. So "folds" is
a cue, and "folds his arms" and "Pip will fold" are not. What is left over goes with the cues, for a game to weigh.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.core.errors import Unreadable
from tavern_dice.core.money import parse_amount
from tavern_dice.parsing import spoken_sums
from tavern_dice.parsing.prose import OTHER, SELF, Sentence, sentences
from tavern_dice.parsing.spoken_sums import NUMBER, Sum, mark_sums, number, sums_in

Sayings = tuple[tuple[str, str], ...]
"""Each a cue's name, and the pattern of its words. One that ends in `ANY_WAY` may run on."""

ANY_WAY = "…"
COIN = r"\$\w+"
SUM = rf"(?:{COIN}|(?P<bare>{NUMBER}))"
MY = "(?:my|me|her|his|their|our|the)"

_IRREGULAR = (
    "pay:paid throw:threw take:took buy:bought keep:kept hold:held slide:slid drink:drank go:went strike:struck "
    "make:made see:saw spin:spun stand:stood give:gave lay:laid sit:sat meet:met withdraw:withdrew draw:drew"
)
_PAST = dict(pair.split(":") for pair in _IRREGULAR.split())

_FILLER = (
    "yes|well|then|fine|okay|ok|so|oh|och|ach|bah|ha|hah|heh|hm|hmm|hmph|eh|meh|ugh|argh|arr|right|alright|very|sure"
    "|just|still|also|now|too|lol|damn|please|thanks|sorry|again|though|anyway|instead|first|indeed|i"
    "|lads|lad|lass|lassie|laddie|boys|gents|gentlemen|ladies|friends|friend|mate|matey|mateys|dear|dears|darling"
    "|darlings|love|folks|sir|sirs|everyone|gg|lmao|haha|ngl|tbh|yolo|um|umm|uh|ooh|sugar|pet|verily|mon|man"
    "|chum|ahh|er|hell|gods|hey|boss|bud|buddy|kindly|obv|guv|poppet|alas"
)
_OWN = {"i", "we", "me", "us", SELF}
_HELPING = (
    "will|shall|am|is|are|be|being|going|to|do|does|have|has|must|can|let|go|ahead|and|but|think|guess"
    "|reckon|suppose|believe|afraid|want|wants|wish|choose|chooses|chose|decide|decides|decided|opt|opts"
    "|elect|elects|better|best|time|it|like|only|on|yet|quite|truly|really|suspect|fancy|feel|ready"
    "|pleased|obliged|resolved|even|once|more|got|prefer|rather|dare|intend|mean|say|try|content|happy"
    "|glad|forced|hereby"
)
_DENYING = {"not", "never", "no"}
_HEDGING = "would|could|might|may|maybe|perhaps|should|almost|nearly|about|always"
_THIRD_PERSON = re.compile(
    r"(?:(?:with|without|at last|at length) (?:\w+ ){0,5}?(?:, )?)?"
    r"(?P<who>she|he|they|the (?:\w+ )?(?:elf|dwarf|gnome|halfling|orc|tiefling|woman|man|girl|lady|rogue"
    r"|bard|wizard|pirate"
    r"|priestess|priest|paladin|ranger|warrior|knight|noblewoman|sailor|witch|drow|thief|merchant|captain))(?= )"
)
_GOVERNING = re.compile(
    r"(?:if|when|that|think|thinks|thought|say|says|said|time|because|before|until|till|unless|while|than|what|how|why"
    r"|whether|once|hope|wish|bet|bets|know|mean|suppose|where|day|way|like|since|after|expect|should|do|can|shall|will"
    r"|may|am|must|see|watch|reason|chance|least|more|sure|odds|wager)$"
)
"""After one of these, "I fold" is part of some other thought."""
_NOT_THE_SPEAKER = re.compile(
    rf"(?:{OTHER}|the|a|an|her|his|their|its|some\w*|it|they|one|every\w*)\b"
    r"|(?:\w+ )?(?:watch|wait|tell|urg|dar|ask|motion|gestur|see|let)"
)
_SOMEONE_ELSE = re.compile(rf"(?<!\S)(?:{OTHER}|you|your|he|she|they|somebody|someone|nobody|who)(?!\S)")
_NOT_MEANT = (
    "mockingly|jokingly|sarcastically|teasingly|usually|normally|probably|possibly|rarely|hardly|barely"
)
_TRAILING = (
    rf"(?: (?:{_FILLER}|{OTHER}|(?!{_NOT_MEANT})\w{{3,}}ly|as well|thank you|here|today|tonight|it is|of course"
    rf"|after all|for now|for once|at once|at last|this (?:time|round|hand|turn|one|go)(?: round| around)?"
    rf"|(?:for|from) me|(?:over )?to (?:{OTHER}|you)|for that|at (?:the ante|this stake)"
    r"|(?:on|with|after) (?:that|this|these|those)(?: one| lot| dice| rubbish| hand)?"
    r"|i (?:think|guess|reckon|suppose|believe|say|will|am afraid)))*"
)
_MANNER = r"(?: (?:with (?:an?|her|his|some|great|\w+ing)|without|as|while|in (?:disgust|defeat|silence|one))\b[^,]*?)?"
_REASON = r"(?: (?:because|since|before|cause|cos)\b[^,]*?)?"
_RUNNING_ON = r"(?: (?!(?:is|was|are|were|would|will|has|had|he|she|they|that|says?|says)\b)\w[^,]*?)?"
_JOINS = {",", "and", "but", "so", "then", "before"}
_END = r"(?= (?:,|and|but|so|then|before|i|let us)(?!\S)|$)"

_POLITE = re.compile(
    r"\bif (?:you (?:please|will|would|insist|do not mind|dare|like)|(?:i|you) (?:may|must)|(?:nobody|no one) \w+s"
    r"|(?:it|that) (?:pleases|suits|is all the same))\b"
    r"|\b(?:may|might) as well\b|\bwould (?:like|love) to\b(?!.* but )|(?<=\bi )would (?=better|best)"
    r"|\b(?:why not|(?:screw|sod|fuck|damn|blast|hang|to hell with) it|what the hell)\b"
)
_SUPPOSING = re.compile(
    rf"\b(?:(?<!as )(?<!see )if|unless|when|whenever|whether|either|or|suppose you|{_NOT_MEANT}|pretends?"
    r"|pretending|imagines?|yesterday"
    r"|tomorrow|later|ago|used to|(?:last|next|every) (?:night|week|time|round|hand|turn|game|year))\b"
    r"|^(?:one more|another|any more|say|touch|try) [^,]* and$"
)
_TAKEN_BACK = re.compile(
    r"\b(?:kidding|joking|jk|jest|not really|or not|(?<!not )(?<!will )wait(?! for)|never mind|second thoughts?"
    r"|(?:scratch|belay|forget) that"
    r"|actually|(?:my|her|his) mind|thinks better|(?:takes?|pulls?|snatch(?:es)?|puts?|sets?) (?:it|that|them) back"
    r"|not yet|or rather|or maybe|oops|whoops|typo|correction|i meant?|make (?:it|that))\b"
    r"|(?:^|, )(?:not|no(?: no)*)(?= ,|$)|, sorry ,"
)
_RESISTED = re.compile(r"\btempted to .*but (?:no|not)$")
_NOT_FRANK = re.compile(
    rf"\b(?:{OTHER}|you(?! (?:can|may|please))|your|he|him|his|they(?= \w+ed)|who|\w+body|someone|not|never|no|nor"
    rf"|{_HEDGING}|was|were|had|did|got|saw|lost|won|went|made|took|paid|said|\w{{2,}}[^e]ed|have \w+n"
    r"|once|ever|usual\w*|last|next|wish\w*|hope\w*|thinking|wonder\w*|consider\w*"
    r"|ponder\w*|decid\w*|owes?|says?|rules?)\b"
)
_PLAY_ACTING = re.compile(
    r"\b(?:mock\w*|joking\w*|sarcastic\w*|mimic\w*|imitat\w*|pretend\w*|quot(?:es|ing)|recall\w*|practi[cs]\w*)\b"
    r"|\b(?:remember|reminisc|imagin|dream|echo|repeat)|^(?:he|she|they) said$"
)
_ANOTHER_SPEAKS = re.compile(rf"(?:^|, |and |when |as ){OTHER} (?:will|would|says?|said|\w+s$)")
_ADDRESSING = re.compile(
    r"^(?:\w+ )?(?:to|at) (?:the|her|his|a) (?!bones|dice|table|pot|coin|purse|cup|dagger|ceiling)"
)
UNSURE = "That may be a move, or only talk."
FIDDLING = "inspect|examin|stud(?:y|ies)|check|squint|sniff|weigh|peer|admir|toy|fiddl"
"""How the words begin that show a thing to be only looked at."""


class Cue(Struct, frozen=True):
    name: str
    words: str
    sums: tuple[Sum, ...] = ()
    dice: str = ""
    """What the pattern's group of that name took."""
    denied: bool = False
    told: bool = False
    own: bool = False
    """The speaker is named as the one who does it."""
    joined: bool = False
    """It follows another cue in the same sentence."""
    doubt: str = ""
    runs_on: str = ""
    """The words after it that were let pass."""


class Gist(Struct, frozen=True):
    cues: tuple[Cue, ...]
    rest: str
    """The words that no cue took, questions apart."""
    frank: tuple[str, ...] = ()
    """The sentences with no cue that can only be of what the speaker does here and now."""

    def all(self, *names: str, denied: bool = False) -> list[Cue]:
        return [cue for cue in self.cues if cue.name in names and cue.denied == denied]


def doing(verbs: str) -> str:
    """A pattern for any of these verbs, in any of its forms."""
    forms = []
    for verb in verbs.split():
        doubled = re.fullmatch(r"[^aeiou]+[aeiou][^aeiouwxy]", verb)
        stem = verb + verb[-1] if doubled else re.sub("(?<!e)e$", "", verb)
        does = verb + ("es" if re.search("(?:s|sh|ch|o)$", verb) else "s")
        does = re.sub("(?<=[^aeiou])ys$", "ies", does)
        forms += [verb, does, f"{stem}ing", _PAST.get(verb, f"{stem}ed")]
    return f"(?:{'|'.join(forms)})"


_POT = r"(?:pot|bet|stake|plate|dish|pile|middle|centre|center|offering|bowl|heap|kitty|stack|others|rest)"
_PUTTING = doing(
    "toss drop slide push add put throw flick flip slap place set plunk plonk nudge pay count feed chuck lay"
    " slam shove "
    "stack thumb plop slip send contribute offer lob dump fling pitch chip pop deposit thrust spill let"
    " sweep roll thump plink clink pony cough fork"
)
_MONEY = (
    rf"(?:{COIN}(?: more)?|(?:{MY}|your|another|some|a) (?:\w+ )?(?:gold|silver|coins?|pittance|{COIN})|it"
    r"|them|mine|the lot)"
)
PAYING: Sayings = (
    (
        "pay",
        rf"{_PUTTING} (?:\w+ )?{_MONEY}(?: \w+){{0,5}}? (?:in|into|onto|on|to|towards?|at) the (?:\w+ )?{_POT}…",
    ),
    (
        "pay",
        rf"{_PUTTING} (?:\w+ )?{_MONEY}(?: \w+){{0,3}}? to (?:stay|call|match|cover|meet|see|play|open|start)…",
    ),
    (
        "pay",
        rf"{_PUTTING} (?:(?:in|forward) {_MONEY}(?!\S)…|{_MONEY} (?:in|forward))",
    ),
    (
        "pay",
        rf"{_PUTTING} {_MONEY} (?:in |forward )?(?:beside|alongside|next to)…",
    ),
    ("pay", rf"{COIN}(?: more)? (?:\w+ )?(?:in|into|onto|on|to|joins?) the {_POT}…"),
    (
        "pay",
        rf"{doing('pay')}(?: up| that| {_MONEY}| the (?:price|difference|extra))?"
        r"(?: to (?:stay|call|match|play|see|prove|find|learn)(?: \w+)?)?",
    ),
    ("pay", rf"(?:(?:here|there) (?:is|be|goes)|in goes) (?:{_MONEY}|the coin)|take my (?:gold|silver|coin)"),
    (
        "show",
        rf"{_PUTTING} (?:down |out |over )?{_MONEY}(?: down| over| across)?(?: (?:on|onto|across) the \w+)?",
    ),
)
"""Coin that goes into the pot, and coin that is only brought out."""


class _Grammar(Struct, frozen=True):
    known: frozenset[str]
    patterns: tuple[tuple[str, re.Pattern[str], re.Pattern[str]], ...]
    """Each cue's name, and its whole clause as spoken and as told."""


@cache
def _grammar(sayings: Sayings) -> _Grammar:
    def clause(pattern: str, manner: str) -> re.Pattern[str]:
        pattern = pattern.replace(ANY_WAY, f"(?P<on>{_RUNNING_ON})")
        return re.compile(rf"(?P<core>{pattern})(?P<tail>{_TRAILING}{manner}){_END}")

    words = " ".join(
        [*(pattern for _, pattern in sayings), spoken_sums.WORDS, _HELPING, _HEDGING, _TRAILING, _MANNER]
    )
    known = {*re.findall(r"(?<![\\<P])\b[a-z']+", words), *_DENYING}
    return _Grammar(frozenset(known), tuple((n, clause(p, _REASON), clause(p, _MANNER)) for n, p in sayings))


@lru_cache(maxsize=256)
def gist(
    text: str, sayings: Sayings, speaker: str, others: tuple[str, ...], own_coins: tuple[tuple[str, int], ...]
) -> Gist:
    grammar, coins = _grammar(sayings), dict(own_coins)
    cues: list[Cue] = []
    rest: list[str] = []
    frank: list[str] = []
    said = sentences(text, speaker, others, grammar.known)
    of_dice = any("?P<dice>" in pattern for _, pattern in sayings)
    for sentence in said:
        words = _POLITE.sub(
            lambda found: "" if "would" in found[0] or "as well" in found[0] else ",", sentence.words
        )
        found, left = _clauses(
            replace(sentence, words=" ".join(mark_sums(words, coins, of_dice).split())), grammar
        )
        if _TAKEN_BACK.search(words):
            cues, frank = _doubted(cues), []
        elif not (found or sentence.question or _SUPPOSING.search(left) or _NOT_FRANK.search(left)):
            frank.append(left)
        if not (sentence.question or _RESISTED.search(words)):
            cues += _doubted(found) if _SUPPOSING.search(left) else found
            rest.append(left)
    if any(s.told and (_PLAY_ACTING.search(s.words) or _ANOTHER_SPEAKS.search(s.words)) for s in said):
        cues, frank = _doubted(cues), []
    if any(s.told and _ADDRESSING.search(s.words) for s in said):
        cues, frank = [cue if cue.own or cue.told else _doubted([cue])[0] for cue in cues], []
    # "Stay, Rex. Stay!" is all said to the dog.
    unsure = {cue.words for cue in cues if cue.doubt}
    cues = [_doubted([cue])[0] if cue.words in unsure and not (cue.own or cue.told) else cue for cue in cues]
    return Gist(tuple(cues), " , ".join(rest), tuple(frank))


def _doubted(cues: list[Cue]) -> list[Cue]:
    return [replace(cue, doubt=cue.doubt or UNSURE) for cue in cues]


class _Lead(Struct):
    """What the words before a saying tell of it."""

    own: bool = False
    denied: bool = False
    hedged: bool = False


def _clauses(sentence: Sentence, grammar: _Grammar) -> tuple[list[Cue], str]:
    """A sentence's cues, and its other words."""
    words, at = sentence.words, 0
    cues: list[Cue] = []
    left: list[str] = []
    subject, opening = _Lead(), True
    if (person := _THIRD_PERSON.match(words)) and (sentence.told or words.count(" ") > 3):
        words = words[: person.start("who")] + SELF + words[person.end() :]
    if (sentence.told or SELF in words) and OTHER not in words:
        words = re.sub(r"\b(?:she|he)\b", SELF, words)
    while at < len(words):
        word = words[at:].partition(" ")[0]
        found = None
        if opening or word in ("i", SELF):
            # "I will not stay and pay" denies both, but a comma starts afresh.
            carried = subject if left[-1:] == ["and"] else _Lead()
            found = max(
                _matches(words, at, carried, sentence.told, grammar), key=lambda m: m[1].end(), default=None
            )
        if found:
            name, match, subject = found
            before, after = " ".join(left), words[match.end() :]
            sure = (
                (opening or not _GOVERNING.match(left[-1] if left else ""))
                and not (subject.hedged or _TAKEN_BACK.search(after))
                and _is_own(match, subject, before, after, sentence.told)
            )
            cues.append(_cue(name, match, subject, sentence.told, bool(cues), sure))
            left += f"{match.groupdict().get('on') or ''} {match['tail']}".split()
            at, opening = match.end() + 1, False
        else:
            if opening and word not in _JOINS:
                subject = list(_leads(words, at, _Lead()))[-1][1]
            left.append(word)
            at, opening = at + len(word) + 1, word in _JOINS
    return cues, " ".join(left)


def _leads(words: str, at: int, lead: _Lead) -> Iterator[tuple[int, _Lead]]:
    """Each place where a saying could start, past "well", "I think I will" and the like."""
    for word in words[at:].split()[:12]:
        yield at, lead
        if word in _OWN:
            lead = replace(lead, own=True, denied=lead.denied and lead.own)
        elif word == "no" and not lead.own and re.match(r"no \w+ (?:me|my|it|the|that|this)\b", words[at:]):
            lead = replace(lead, hedged=True)
        elif word in _DENYING:
            # "No, I fold" is typed without its comma too.
            lead = replace(lead, denied=word != "no" or not re.search(r"\b(?:yes|no) $", words[:at]))
        elif re.fullmatch(f"{_HEDGING}|{_NOT_MEANT}", word):
            lead = replace(lead, hedged=True)
        elif not re.fullmatch(rf"{_HELPING}|{_FILLER}|\w{{3,}}ly", word):
            return
        at += len(word) + 1


def _matches(
    words: str, start: int, carried: _Lead, told: bool, grammar: _Grammar
) -> Iterator[tuple[str, re.Match[str], _Lead]]:
    for at, lead in _leads(words, start, carried):
        for name, spoken, narrated in grammar.patterns:
            if match := (narrated if told or words.startswith(SELF) else spoken).match(words, at):
                yield name, match, lead


def _is_own(match: re.Match[str], lead: _Lead, before: str, after: str, told: bool) -> bool:
    """Whether it is the speaker who does this, now, and is neither recalling it nor telling another to."""
    verb = match["core"].partition(" ")[0]
    narrated = told or match.string.startswith(SELF)
    if (verb.endswith("ed") or verb in _PAST.values()) and not narrated and match.string != verb:
        return False
    if lead.own:
        return True
    if narrated:
        return not _NOT_THE_SPEAKER.match(before)
    if re.search(r"(?<!s)s$", verb) and _NOT_THE_SPEAKER.match(before):
        return False
    if re.search(r"\$|\bme\b", match["core"]) or match.groupdict().get("dice") or verb.endswith("ing"):
        return not re.match(rf"(?:{OTHER}|he|she|they|you) (?!,)", before)
    hailed = re.match(rf" , {OTHER} ,| , (?!(?:{_FILLER}|thank you|of course)\b)(?:you )?\w+$", after)
    return not (hailed or _SOMEONE_ELSE.search(f"{before} {match['tail'].replace('thank you', '')}"))


def _cue(name: str, match: re.Match[str], lead: _Lead, told: bool, joined: bool, sure: bool) -> Cue:
    groups = match.groupdict()
    core = match["core"].removesuffix(groups.get("on") or "")
    sums = sums_in(core)
    if groups.get("bare"):
        try:
            sums += (Sum(parse_amount(number(groups["bare"])), guessed=True),)
        except Unreadable:
            sure = False
    return Cue(
        name,
        core,
        sums,
        groups.get("dice") or "",
        lead.denied,
        told,
        lead.own,
        joined,
        "" if sure else UNSURE,
        (groups.get("on") or "").strip(),
    )
