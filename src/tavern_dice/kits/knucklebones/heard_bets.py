"""Antes and bets as they are said in chat."""

import re

from tavern_dice.core.money import GOLD
from tavern_dice.core.steps import Step
from tavern_dice.games.knucklebones.game import Knucklebones
from tavern_dice.parsing.cues import COIN, MY, PAYING, SUM, UNSURE, Cue, Gist, Sayings, doing
from tavern_dice.parsing.phrases import Meaning, one_of
from tavern_dice.parsing.spoken_sums import Sum, sums_in

_STAKE = r"(?:ante|stakes?|pot|bet|wager|price|buyin|buy in|entry|bidding|betting)"
_ROUND = r"(?:this|the) (?:one|round|hand|game|time|pot)"
_NAMING = doing(
    "set call name make put start open keep raise lower drop up bump declare announce begin kick leave"
)
_EACH = (
    r"(?:each|apiece|a (?:head|piece|hand|seat|round|throw|man|player)|per \w+"
    r"|from (?:each|every)\w*(?: of you| of us)?|all a?round)"
)
_TO_PLAY = (
    r"(?:to (?:sit(?: down| in)?|play|start|get in|buy in|enter|open|begin|join|ante|see the \w+)"
    r"|(?:buys|gets) you (?:in|a seat))"
)

ANTES: Sayings = (
    ("ante", rf"{doing('ante')}(?: up)?(?: ,| of| at| with| for)? {SUM}(?: {_EACH})?…"),
    (
        "ante",
        rf"(?:(?:{MY}|an?|same|tonight's) )?(?:\w+ )?{_STAKE}(?: of entry| to \w+)?(?: for)?(?: {_ROUND}| tonight)?"
        r"(?: is| are| be| will| shall| stands| stays| remains| goes| up| now| set| of| at| to| only| just| \w+ly"
        rf"| ,)* {SUM}"
        rf"(?: {_EACH})?…",
    ),
    (
        "ante",
        rf"{_NAMING} (?:\w+ )?(?:the|an?) (?:\w+ing )?{_STAKE}(?: \w+){{0,2}}? (?:,|at|to|of|with) {SUM}…",
    ),
    (
        "ante",
        rf"(?:an? |the )?{SUM} (?:(?:is|for|as) the |will be the )?(?:{_STAKE}|{_TO_PLAY}(?: {_ROUND})?)…",
    ),
    ("ante", rf"(?:the )?(?:\w+ )?{_STAKE} to be {COIN}|{doing('open')} (?:for|at|with) {COIN}…"),
    ("ante", rf"{COIN} {_EACH} (?:{_TO_PLAY}|for {_ROUND}|in the \w+)"),
    (
        "sum",
        rf"(?:{_NAMING}|say|do|try|play|go)(?: it| us| things| this)?(?: \w+)?? (?:at |to |with |for )?{COIN}"
        rf"(?: {_EACH})?",
    ),
    ("sum", rf"(?:the |only |back to )?{COIN}(?: {_EACH})?(?: in| for {_ROUND})?"),
    ("most", rf"(?:the )?(?:maximum|max|highest) {_STAKE}"),
    ("ante", rf"{doing('ask require demand')}(?: but| only| for)* {COIN} (?:of|from) (?:each|every\w*|you)…"),
    ("least", rf"(?:(?:go|stick|start) (?:with|at|to) )?(?:the )?(?:minimum|min|lowest|least)(?: {_STAKE})?"),
    ("same", rf"(?:the )?same (?:{_STAKE}|again|as (?:before|last\w*(?: \w+)?))(?: as (?:before|last \w+))?"),
    ("talk of it", rf"(?:that|this|there) is the {_STAKE}|{doing('ante')}(?: up)?|(?:as|for) the ante"),
    ("bet", rf"{doing('bet wager raise')} {SUM}"),
    *PAYING,
)

_IT = rf"(?:it|that|you(?: all| both| lot)?|OTHER|things|(?:{MY}|that|this) (?:\w+ )?{_STAKE})"
_THEIRS = (
    rf"(?:it|that|this|him|you|OTHER|{COIN}|(?:your|the|his|her|that|this) (?:\w+ )?"
    rf"(?:raise|bet|wager|stake|bluff|gold|coin|difference|one|{COIN}))"
)
_RAISING = (
    rf"(?:{doing('raise reraise bump up increase')}"
    rf"|{doing('lift sweeten fatten boost hike kick nudge push put')}(?= {_IT}))"
)
_ON_TOP = r"(?:higher|on top(?: of \w+)?|besides|above \w+|over \w+|to (?:raise|stay in|see \w+)(?: \w+)?)"
_DEATH = r"(?:(?:a|the|that|my|her|his) )?(?:hand of death|death hand|death's hand|hod)"

BETS: Sayings = (
    ("to", rf"(?:{_RAISING}|{doing('take bring drive go')})(?: {_IT})?(?: up)?(?: from \S+)? to {SUM}…"),
    ("to", rf"{doing('make')} {_IT}(?: an even| a round)? {SUM}(?: in all| total| even| all told)?…"),
    ("to", rf"(?:the )?stakes? (?:(?:is|are) now|(?:goes|go|rises|is) (?:up )?to) {SUM}"),
    (
        "by",
        rf"{_RAISING}(?: {_IT})?(?: up)?(?: ,| by| with| of| for| another| a further| a| just| only)* {SUM}"
        rf"(?: more)?(?: {_ON_TOP})?…",
    ),
    (
        "by",
        rf"(?:{doing('go add put throw toss set lay place stack drop slide')} (?:in )?)?(?:another )?{SUM}"
        rf"(?: more)? {_ON_TOP}…",
    ),
    ("by", rf"(?:{doing('go')} up|up (?:it|she) goes)(?: by)? {SUM}(?: more)?|(?:a )?{COIN} raise"),
    ("more", rf"(?:{doing('add')} )?{COIN} more(?! and)(?: from me| {_EACH})?|{doing('add')} {COIN}"),
    ("more", rf"(?:{doing('add')} )?{SUM} more(?! and)|{COIN}(?: more)? says…"),
    ("by", rf"(?:it|that) will cost (?:you|ye)(?: \w+)? {COIN} more…"),
    ("by", rf"r {COIN}|{doing('raise')} \w+ (?:by|another) {SUM}…"),
    ("bet", rf"{doing('bet wager open')}(?: with| for)? {SUM}(?: more)?"),
    ("sum", COIN),
    (
        "raise",
        rf"{doing('raise reraise')}(?: {_IT})?|{_RAISING} {MY} {_STAKE}|(?:a (?:\w+ )?|to )raise|{doing('bet')}",
    ),
    ("double", rf"{doing('double')} {_IT}"),
    ("all in", rf"(?:{doing('go')} )?all in"),
    (
        "stay",
        rf"{doing('stay remain abide')}(?: in(?: it| {_ROUND})?| aboard| on| put| right here| as i am"
        r"| (?:right )?where (?:i am|SELF is)| the course)?",
    ),
    ("stay", rf"(?:{doing('stay call')} (?:in )?|in )for (?:{COIN}(?: more)?|the (?:reroll|ride|\w+ throw))"),
    (
        "stay",
        rf"{doing('stick hang')} (?:around|in(?: there)?|with (?:it|this|these))"
        rf"|{doing('bide stick call')}(?: as i am)?",
    ),
    (
        "stay",
        rf"{doing('call match meet cover equal')} {_THEIRS}(?: with {COIN})?|{doing('match')}|to (?:call|match|stay)",
    ),
    (
        "stay",
        rf"(?:in|aboard|game|with you|still here|{doing('stop keep')} in)(?: it| {_ROUND})?"
        rf"|{doing('keep')} (?:playing|going)|(?:count|deal|keep) me in|{doing('play carry')} on(?: at [^,]*)?"
        rf"|{doing('ride see')} (?:it|this(?: \w+)?) (?:out|through|(?:through )?to the end)|going nowhere",
    ),
    ("stay", rf"{doing('risk chance')} it|{doing('take')} (?:that|the|my) (?:risk|chances?)|(?<=i )accept"),
    (
        "leaving",
        rf"{doing('budge leave run flee move')}(?: away)?|going (?:any|no)where|backing (?:down|out)",
    ),
    ("see", rf"{doing('see')} {_THEIRS}(?: through)?"),
    (
        "check",
        rf"{doing('check')}|{doing('hold stand')}(?: pat| steady| firm)?"
        rf"|{doing('leave keep')} {_IT} (?:as|where) it (?:is|stands|lies)",
    ),
    (
        "check",
        rf"{doing('rap knock tap')}(?: {MY} \w+)?(?: twice)?(?: on)? the table(?: twice)?"
        rf"(?: with {MY} \w+)? to (?:check|stay)"
        rf"|{doing('add')} nothing(?: (?:more )?to the pot)?"
        rf"|no (?:more )?bets?|(?:with {_IT}|the {_STAKE} (?:suits me|is fine|will do)) as it (?:is|stands)",
    ),
    ("pass", doing("pass")),
    (
        "out",
        rf"{doing('fold')}(?: (?:{MY}|this) (?:hand|dice|cards)| it| them)?(?: like [^,]*)?|(?:a|to) fold",
    ),
    (
        "out",
        rf"(?:{doing('go drop bow back pull tap opt call duck')} |(?:count|deal|leave) me )?"
        rf"(?:full |fully |all the way |well )?(?:out|fullout)(?: of (?:this|it|{_ROUND}))?",
    ),
    (
        "out",
        rf"{doing('sit')} (?:(?:the rest of )?{_ROUND} out|out {_ROUND})|{doing('strike')} {MY} colou?rs"
        r"|too (?:rich|steep|dear) for (?:me|my blood|me blood)",
    ),
    (
        "out",
        rf"{doing('withdraw retire yield concede forfeit surrender quit bail')}(?: from)?"
        rf"(?: {_ROUND}| the field| {MY} (?:hand|ante))?"
        rf"|{doing('abandon')} {MY} (?:hand|ante|stake)…|(?:want )?no more of {_ROUND}|am dropping",
    ),
    (
        "out",
        rf"{doing('throw toss')} (?:in {MY} (?:hand|towel)|{MY} hand in)|{doing('give')} up|am (?:done|gone|off)",
    ),
    ("out", rf"(?:play|carry|go) (?:on|this one|{_ROUND}) without me|done with {_ROUND}"),
    (
        "declare",
        rf"(?:{doing('declare call try chase attempt invoke announce proclaim name claim')}(?: for)?"
        rf"|{doing('go shoot aim play reach roll sail')} for) {_DEATH}…",
    ),
    ("declare", rf"{doing('declare')}(?: for (?:it|death|his hand))?"),
    ("death", rf"{_DEATH}(?: time| baby| or bust| for me)?"),
    *PAYING,
)

_PRICES = re.compile(
    r"\b(?:costs?|price|paid|owes?|sold|sell\w*|worth|charg\w+|rooms?|bought|reward|bounty)\b"
)
_OF_AN_ANTE = re.compile(
    r"\b(?P<sure>the ante|opening stake|we (?:will )?(?:start|open|begin|play for))\b"
    r"|\b(?:stakes?|to (?:sit|play|start|open))\b"
)
_OF_A_RAISE = re.compile(
    r"(?P<sure>(?:^|\bi |SELF |\band )(?:\w+ )?(?:rais(?:e|es|ing)|sweeten\w*|ups|(?:bets|wagers) (?:them|it))\b"
    r"|^i .* more on (?:it|top)$)|\$\w+ more|\bon top\b"
)
_HINT_OF_A_RAISE = re.compile(
    r"\b(?:and|then|to|i|will|SELF) (?:\w+ly )?(?:(?:re)?rais|doubl|bump|sweeten|up\b|ups\b)|\bon top\b|\$\w+ more"
    r"|\b(?:and|then) (?:\w+ )?(?:a second|another|\w+ more|some more)\b|some amount"
)
_NO_COIN = "No coin is named, or none whose worth is known. It is counted as gold."
_OTHER_SUM = "The line names another sum as well."


def _amounts(verb: str, player: str, named: Sum, doubt: str, less: int = 0) -> list[tuple[Step, str]]:
    if named.platinum:
        doubt = 'In some languages "pp" is silver.'
    coppers = [named.copper // 100, named.copper] if named.platinum else [named.copper]
    doubt = doubt or (_NO_COIN if named.guessed else "")
    return [(Step(verb, player, amount=copper - less), doubt) for copper in coppers]


def _frank_sum(said: Gist, signs: re.Pattern[str], verb: str, player: str) -> list[tuple[Step, str]]:
    """The line's only sum, where no saying fits but there are signs of what it is for."""
    sums = sums_in(" ".join(said.frank))
    if said.cues or len(sums) != 1 or sums != sums_in(said.rest) or _PRICES.search(said.rest):
        return []
    found = [sign for words in said.frank for sign in signs.finditer(words)]
    sure = any(sign["sure"] for sign in found)
    return _amounts(verb, player, sums[0], "" if sure else UNSURE) if found else []


def ante_meant(said: Gist, game: Knucklebones, player: str) -> Meaning:
    cues, others = [cue for cue in said.cues if not cue.denied], sums_in(said.rest)
    plain = [cue for cue in said.all("ante") if cue.sums]
    of_the_ante = said.all("talk of it", "same") or re.search(r"\bante\b", said.rest)
    readings = []
    for cue in plain or cues:
        # Between rounds the company chats, and a sum may be the price of anything.
        chatter = not of_the_ante and (
            cue.name in ("bet", "show") or (cue.name == "sum" and (others or _PRICES.search(said.rest)))
        )
        for named in cue.sums or (others if cue.name in ("pay", "talk of it") else ()):
            readings += _amounts(
                "antes", player, named, cue.doubt or (UNSURE if chatter and not plain else "")
            )
    last = game.before.round.ante if game.before else 0
    if last and not readings:
        readings = [(Step("antes", player, amount=last), cue.doubt) for cue in said.all("same")]
    if not readings:
        readings = [(Step("antes", player, amount=game.buy_in), cue.doubt) for cue in said.all("least")]
    if not readings and (option := game.pending().option("antes")):
        readings = [(Step("antes", player, amount=option.most), cue.doubt) for cue in said.all("most")]
    meaning = one_of(readings or _frank_sum(said, _OF_AN_ANTE, "antes", player))
    if game.phase != "ante" and [step.amount for step in meaning.steps] == [game.round.ante]:
        return Meaning((Step("round"),), meaning.doubt)
    return meaning


def bet_meant(said: Gist, game: Knucklebones, player: str) -> Meaning:
    asked = game.pending()
    cost = stay.cost if (stay := asked.option("stays")) else 0
    stays, out = Step("stays", player), Step("full out" if asked.option("full out") else "out", player)
    raises = _raises(said, game, player, cost)
    readings = [*raises, *((out, cue.doubt) for cue in said.all("out"))]
    if all(doubt for _, doubt in raises):
        staying = [(stays, doubt) for doubt in _staying(said, cost)]
        # Whoever raises has matched first, so "I call" does not rule out a raise that is unclear.
        readings += [(stays, UNSURE) for _ in staying] if raises else staying
    readings += [(step, UNSURE) for _ in said.all("pass") for step in (stays, out)]
    for cue in said.all("stay", "pay", denied=True):
        readings.append((out, cue.doubt if cost and (cue.own or cue.name == "stay") else UNSURE))
    if declaring := _declaring(said, game):
        readings = [(Step("declares", player), doubt) for doubt in declaring] + [
            r for r in readings if r[0] != stays
        ]
    meaning = one_of(readings)
    if len(meaning.steps) == 1 and meaning.steps[0] != out:
        more, stake = meaning.steps[0].amount or 0, game.round.stake
        named = [*sums_in(said.rest), *(named for cue in said.cues for named in cue.sums)]
        if any(
            n.copper not in (cost, more, cost + more, stake, stake + more) and not n.guessed for n in named
        ):
            return Meaning(meaning.steps, meaning.doubt or _OTHER_SUM)
        if not more and meaning.steps == (stays,) and _HINT_OF_A_RAISE.search(said.rest):
            return Meaning(meaning.steps, "The line may also hold a raise.")
        if more and cost and not said.all("by", "to", "raise", "double", "all in", "stay", "see"):
            return Meaning(meaning.steps, meaning.doubt or UNSURE)
    return meaning


def _declaring(said: Gist, game: Knucklebones) -> list[str]:
    """The doubt of each cue for it. "Well, I declare!" is only surprise."""
    if not game.pending().option("declares"):
        return [cue.doubt for cue in said.all("declare") if "death" in cue.words and game.phase == "raise"]
    surprised = re.search(r"\b(?:well|do)\b", said.rest) or not said.rest
    return [
        cue.doubt or (UNSURE if cue.words == "declare" and cue.own and surprised else "")
        for cue in said.all("declare", "death")
    ]


def _staying(said: Gist, cost: int) -> list[str]:
    """The doubt of each cue for it."""
    if_dear, if_free = (UNSURE, "") if cost else ("", UNSURE)
    doubts = [cue.doubt for cue in said.all("stay")]
    doubts += [cue.doubt or (if_free if cue.own or cue.told else UNSURE) for cue in said.all("see")]
    doubts += [cue.doubt or if_dear for cue in (*said.all("check"), *said.all("raise", denied=True))]
    doubts += [cue.doubt or if_dear for cue in said.all("out", "leaving", denied=True)]
    for cue in said.all("pay", "show") if cost else ():
        paid = cue.sums or sums_in(said.rest)
        if all(named.copper == cost for named in paid):
            doubts.append(cue.doubt or ("" if cue.name == "pay" and (paid or "pay" in cue.words) else UNSURE))
    return doubts


def _raises(said: Gist, game: Knucklebones, player: str, cost: int) -> list[tuple[Step, str]]:
    stake, option = game.round.stake, game.pending().option("raises")
    # "I see your gold, and raise you two" has named its coin.
    line = " ".join([said.rest, *(cue.words for cue in said.cues)])
    coins = [named.copper % GOLD for named in sums_in(line) if not named.guessed]
    gold = ("gold" in line or coins) and not any(coins) and not re.search("silver|copper", line)
    raising, matched = said.all("raise"), said.all("stay", "see")
    readings: list[tuple[Step, str]] = []
    for cue in said.all("by", "to"):
        for named in cue.sums[-1:]:
            named = Sum(named.copper) if gold and named.guessed else named
            readings += _amounts("raises", player, named, cue.doubt, stake if cue.name == "to" else 0)
    readings += [(Step("raises", player, amount=stake), cue.doubt) for cue in said.all("double")]
    for cue in said.all("all in"):
        readings.append(
            (Step("raises", player, amount=option.most) if option else Step("stays", player), cue.doubt)
        )
    if readings := readings or ([] if cost else _frank_sum(said, _OF_A_RAISE, "raises", player)):
        return readings
    for cue in said.all("more", "bet", "pay", "show", "sum"):
        for named in cue.sums[-1:]:
            named = Sum(named.copper) if gold and named.guessed else named
            readings += _put_in(cue, named, cost, bool(raising), bool(matched), player)
    if raising and not readings:
        loose = sums_in(said.rest)
        doubt = raising[0].doubt or (UNSURE if cost or loose[1:] else "")
        readings = [r for named in loose for r in _amounts("raises", player, named, doubt)]
        return readings or [(Step("raises", player), doubt if loose else raising[0].doubt)]
    return readings


def _put_in(
    cue: Cue, named: Sum, cost: int, raising: bool, matched: bool, player: str
) -> list[tuple[Step, str]]:
    """Coin with no word of how much of it is the raise."""
    on_top = cue.name == "more" or (cue.joined and matched and "more" in cue.words)
    if cost and on_top and (raising or (matched and cue.joined)):
        return _amounts("raises", player, named, cue.doubt)
    if not cost:
        plain = raising or (cue.name in ("more", "bet", "pay") and not matched)
        return _amounts("raises", player, named, cue.doubt or ("" if plain else UNSURE))
    if named.copper == cost and not (raising or on_top or cue.name == "bet"):
        return []
    unclear = "It is unclear how much of that is the raise."
    return [r for less in (0, cost) for r in _amounts("raises", player, named, unclear, less) if r[0].amount]
