"""The choices of Devil Fives as they are said in chat."""

import re

from tavern_dice.core.pending import Pending
from tavern_dice.core.steps import Dice, Step
from tavern_dice.parsing.cues import COIN, FIDDLING, MY, PAYING, UNSURE, Gist, Sayings, doing
from tavern_dice.parsing.phrases import Meaning, one_of
from tavern_dice.parsing.spoken_sums import NUMBERS, sums_in

_NOUN = r"(?:die|dice|bone|roll|throw|go|cube|d6|try)"
_DIE = (
    rf"(?:(?:another|one more|1 more|(?:a|the|{MY}) (?:third|fourth|fifth|3rd|4th|5th))(?: {_NOUN}| one)?"
    rf"|(?:a|one|more|(?:a|an|the|{MY}) (?:next|last|extra|further|new|fresh)) {_NOUN}|the (?:next|last) one"
    r"|(?:last|next) die|one die more)"
)
_FACES = r"(?:[1-6]s?|(?:one|two|three|four|five|emperor|devil)s?|six|sixes)"
_FACE = rf"(?:one of )?(?:(?:{MY}|an?|that|this|these|those|one) )?(?:[a-z]+ )??(?P<dice>{_FACES})(?! of| more| die)"
_DAGGER = rf"(?:(?:{MY}|that|this) )?(?:\w+ )?(?:dagger|blade|knife|steel)"
_BARGAIN = (
    r"(?:(?:the|a|his|that|this|your|my|her) )?(?:\w+(?:'s)? )?(?:bargain|deal|offer|pact|contract|terms)"
)
_DEVIL = r"(?:the |a |that |old |mister )*(?:devil|fiend|him|beast|demon|bastard|horned \w+)s?"
_PRICE = rf"(?: for (?:{COIN}(?: more)?|(?:a|another|the) pittance))?"
_PICKING = doing(
    "reroll rethrow roll throw toss pick pluck take lift scoop swap replace grab snatch "
    "buy bargain ditch redo try"
)
_PAYING_TO = rf"(?:(?:(?:pay )?{COIN}|pay) to )?"
_LEAVING = (
    rf"(?:{doing('go bow drop')} |count me )?out(?: of (?:this|the game))?|am done|{doing('quit forfeit')}"
)

BUYING: Sayings = (
    (
        "buy",
        rf"{doing('buy purchase')}(?: me| myself| herself)?(?: {_DIE}| one| in| any more| anymore)?{_PRICE}"
        rf"|by (?:{_DIE}|one)",
    ),
    (
        "buy",
        rf"(?:{doing('take grab roll try throw risk chance draw add want claim')}"
        rf"|{doing('reach pay go ask signal')} for) {_DIE}{_PRICE}…",
    ),
    (
        "buy",
        rf"(?:give|hand|pass|get|toss|sell) (?:me|us|SELF) (?:{_DIE}|(?:the |that )?die)|{_DIE}{_PRICE}"
        rf"|(?:{doing('pay offer give')} )?(?:{COIN}(?: more)?|(?:a|{MY}) (?:pittance|silver|coin)|1s) for {_DIE}",
    ),
    (
        "buy",
        rf"hit me|{doing('roll go throw try')} again|{doing('keep')} (?:going|rolling|buying|them coming)"
        rf"|{doing('press push roll')} (?:on|{MY} luck)|again",
    ),
    (
        "pick",
        rf"{_PAYING_TO}{_PICKING}(?: up| back| out| ,)? {_FACE}(?: up| again| back| over| out)*…",
    ),
    ("pick", rf"(?:{doing('get')} rid of|(?:away|out|off) with) {_FACE}"),
    ("pick", rf"{_FACE} (?:can |must |has to |is )?(?:go|goes|going|comes up)(?: again| back)?…"),
    ("pick", rf"{doing('give')} {_FACE} another \w+…"),
    (
        "pick it",
        rf"{_PAYING_TO}{doing('reroll roll throw pick pluck scoop take')}(?: up)? "
        r"(?:it|one of them|one of those|that one)(?: up| again| over)*…",
    ),
    (
        "bargain",
        rf"{doing('bargain')}(?: with {_DEVIL})?|{doing('deal treat dance')} with {_DEVIL}"
        r"|(?:(?:tell the devil )?(?:you have|(?:he|the devil) has|we have) (?:got )?(?:\w+self )?|it is )a "
        r"(?:deal|bargain)",
    ),
    ("bargain", rf"{doing('take strike make accept sign seal cut')} {_BARGAIN}(?: with {_DEVIL})?…"),
    (
        "bargain",
        rf"{doing('pay give')} {_DEVIL}(?: his \w+| what \w+ \w+| in full)?"
        rf"|{doing('pay')} (?:the devil's|his|the) (?:price|due|toll)",
    ),
    (
        "bargain",
        rf"(?:to )?{doing('pay match cover double count')}(?: out)? the (?:\w+ )?(?:offering|pot)(?: over)?…",
    ),
    ("deal", rf"deal|{doing('accept')}"),
    (
        "pass",
        rf"{doing('pass')}(?: on| along| pass)*(?: {_DAGGER}| it| {MY} turn| the dice)?(?: on| along| over)?"
        r"(?: to OTHER)?|(?:a|to) pass",
    ),
    (
        "pass",
        rf"{doing('pass hand slide push shove give send offer nudge surrender relinquish yield')}"
        rf"(?: on| over| off| up)? {_DAGGER}(?: on| along| away| over)?…",
    ),
    ("pass", rf"{doing('spin twirl')} {_DAGGER}…"),
    (
        "pass",
        rf"{doing('spin')}(?: it)?(?: on)?|{doing('hand slide')} it (?:along|on)|that(?:'ll| will) do(?: me)?",
    ),
    (
        "pass",
        rf"{MY} turn (?:ends|is (?:over|done)|done)|that is {MY} turn(?: done| over)?"
        rf"|{doing('reach')} for {_DAGGER} to spin(?: it)?|not (?:another|one more) (?:silver|copper|coin|die)\b[^,]*"
        r"|(?:somebody|someone) else(?:'s (?:go|turn)| (?:can )?(?:have|take) a (?:go|turn))|next(?: player)?",
    ),
    ("pass", rf"{doing('give set send')} {_DAGGER} (?:a (?:\w+ )?(?:spin|whirl|twirl|flick)|spinning)…"),
    (
        "pass",
        rf"{doing('stop stand hold stay stick')} (?:here|there|pat|at that|with (?:these|this|what i have(?: got)?))"
        rf"|{doing('leave')} it (?:there|at that)|{doing('end finish')} {MY} (?:turn|go)"
        rf"|{doing('fold')}|{_LEAVING}",
    ),
    (
        "pass",
        rf"{doing('tempt')} (?:fate|{_DEVIL}) no (?:further|more)|no thanks?(?: you)?"
        r"|not (?:today|tonight)|(?:there will be )?no (?:more(?: dice)?|deals?|sale|bargains?|pacts?)"
        r"(?: for \w+(?: \w+)?)?|(?:that is )?(?:enough|it|all) for me"
        rf"|{doing('decline refuse reject')}(?: {_BARGAIN}| to \w+(?: further)?)?",
    ),
    (
        "pass",
        rf"{_DAGGER} (?:moves|goes|passes) (?:on|round)|{_DAGGER} is (?:all )?yours|{doing('cut')} {MY} losses"
        r"|that is me done",
    ),
    (
        "pass",
        rf"{doing('keep')} {MY} soul…|{doing('let')} the turn (?:go by|pass)|the devil (?:gets|can have) nothing",
    ),
    ("stop", doing("stop stand")),
    ("pay", rf"(?:{COIN}|silver(?:'s)?|pittance)(?: is)? (?:in|paid)|{COIN} more"),
    *PAYING,
)

_CUP = (
    rf"(?:it|that|this|them|one|another|(?:{MY}|a|an|another|that|this) (?:\w+ ){{0,2}}?"
    r"(?:drink|cup|mug|tankard|glass|goblet|flagon|horn|shot|ale|wine|beer|mead|rum|whisky|whiskey|brandy|grog|spirits"
    r"|booze|stuff|lot|thing|pint|dram|swill|brew|liquor|stout|measure|contents|tot|sherry|cider|gin))"
)
DRINKING: Sayings = (
    (
        "drink",
        rf"{doing('drink sip swig quaff gulp chug imbibe swallow guzzle')}(?: down| up| deep)?(?: {_CUP})?"
        r"(?: down| up| all| dry)*",
    ),
    (
        "drink",
        rf"{doing('drink sip swig quaff gulp chug swallow guzzle down drain empty finish slurp neck')}"
        rf"(?: down| off| from)? {_CUP}(?: down| off| dry| all)*…",
    ),
    ("drink", rf"{doing('knock toss throw tip slam put')} (?:back {_CUP}|{_CUP} back)…"),
    (
        "drink",
        rf"{doing('take have')} (?:a|an|another|{MY}) (?:\w+ ){{0,3}}?"
        r"(?:drink|sip|swig|gulp|pull|swallow|draught|mouthful|shot|slug)(?: of \w+(?: \w+)?)?…",
    ),
    (
        "drink",
        r"bottoms up|(?:glug|gulp)(?: glug| gulp)*|gets? it (?:all )?down|down (?:the hatch|it goes|she goes)"
        r"|drinks to \w+(?: \w+)?|drink to (?:that|the emperor)",
    ),
    ("drink", rf"(?:give|hand|pass) (?:me {_CUP}|it (?:here|over))|do not mind if i do"),
    ("toast", r"cheers|skol|slainte|your health|to the emperor|pour(?: it| me one| away)?"),
    (
        "refuse",
        rf"{doing('refuse decline abstain skip')}(?: {_CUP}| to drink(?: {_CUP})?)?|{_LEAVING}"
        rf"|{doing('leave forfeit')} (?:the game|{MY} seat)…|{doing('turn')} down {_CUP}|{doing('pass')} on {_CUP}",
    ),
    (
        "refuse",
        r"not (?:another|a|one more) (?:drop|sip)|no more(?: drink| ale| wine)?|boot me|none for me|no drink"
        r"|(?:throw|chuck|kick) me out|take the boot|(?:have )?had enough|no chance|quits? the game",
    ),
    ("touch", rf"{doing('touch')} {_CUP}"),
    (
        "balk",
        rf"{doing('pass')}|{doing('push shove slide wave')} (?:{_CUP} (?:away|aside|off)|(?:away|off) {_CUP})…",
    ),
    ("balk", rf"{doing('cover')} {_CUP}…"),
)

_FIDDLING = re.compile(rf"\b(?:{FIDDLING}|idly|absent)")


def _face(word: str) -> int:
    word = re.sub("(?<=six)es$|s$", "", word)
    return {"emperor": 6, "devil": 5, **NUMBERS}.get(word) or int(word)


def buy_meant(said: Gist, asked: Pending, player: str) -> Meaning:
    option, passes = asked.options[0], Step("passes", player)
    dear, fiddling = option.verb == "bargains", UNSURE if _FIDDLING.search(said.rest) else ""
    # A bargain is too dear to be struck by anything but its own words.
    doubts = [cue.doubt or (UNSURE if dear else "") for cue in said.all("buy")]
    doubts += [cue.doubt or ("" if dear else UNSURE) for cue in said.all("bargain")]
    doubts += [cue.doubt or ("" if cue.own else UNSURE) for cue in said.all("deal") if dear]
    for cue in said.all("pay", "show"):
        paid = cue.sums or sums_in(said.rest)
        exact = all(named.copper == option.cost or (named.guessed and not dear) for named in paid)
        doubts.append(cue.doubt or ("" if cue.name == "pay" and exact and (paid or not dear) else UNSURE))
    picks = said.all("pick", "pick it") if option.picks else []
    doubts += [cue.doubt or (UNSURE if dear and "bargain" not in cue.words else fiddling) for cue in picks]
    readings = []
    if doubts:
        faces = {_face(cue.dice) for cue in picks if cue.dice}
        if picks and not faces:
            faces = set(
                map(
                    _face,
                    re.findall(rf"(?<!one )\b(?:the|that|these|those|my|this|spare) ({_FACES})\b", said.rest),
                )
            )
        dice: list[Dice] = [(face,) for face in sorted(faces)] or list(option.picks) or [()]
        readings = [(Step(option.verb, player, pick), min(doubts)) for pick in dice]
    readings += [(passes, cue.doubt or (fiddling if cue.told else "")) for cue in said.all("pass")]
    readings += [
        (passes, cue.doubt or ("" if cue.own or cue.words != "stop" else UNSURE)) for cue in said.all("stop")
    ]
    readings += [(passes, cue.doubt) for cue in said.all("bargain" if dear else "buy", "pay", denied=True)]
    return one_of(readings)


def drink_meant(said: Gist, player: str) -> Meaning:
    drinks, refuses = Step("drinks", player), Step("refuses", player)
    water = UNSURE if re.search(r"\b(?:water|spits?)\b(?<!eyes water)", said.rest) else ""
    readings = [(drinks, cue.doubt or water) for cue in said.all("drink")]
    readings += [(drinks, UNSURE) for _ in said.all("toast")]
    readings += [
        (refuses, cue.doubt) for cue in (*said.all("refuse"), *said.all("drink", "touch", denied=True))
    ]
    readings += [(refuses, UNSURE) for _ in said.all("balk")]
    return one_of(readings)
