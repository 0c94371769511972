"""What the regulars say to people whom a campaign remembers. `{name}` stands for whoever is spoken to."""

from collections.abc import Mapping

NAME = "{name}"

RECOLLECTIONS: dict[str, Mapping[str, tuple[str, ...]]] = {
    "steady": {
        "stranger": ("A new face. Sit where you like, {name}.", "You're not from here, {name}. No matter."),
        "regular": ("Evening, {name}. Your stool's as you left it.", "Back again, {name}? Good."),
        "debtor": ("Evening, {name}. I've not forgotten, and I hope you haven't.",),
        "creditor": ("I know what I owe you, {name}. You'll have it.",),
        "cheat": ("Sleeves up tonight, {name}. We all heard.",),
        "nemesis": ("I walked home with nothing on your account, {name}.",),
        "collects": ("That's a fair pot, {name}. Some of it has my name on it.",),
    },
    "timid": {
        "stranger": ("Oh, hello. You're not very good at this, are you, {name}?",),
        "regular": ("Hello again, {name}. I nearly didn't come.",),
        "debtor": ("I hate to mention it, {name}, so I'll only look at you.",),
        "creditor": ("I was going to pay you, {name}. I lie awake about it.",),
        "cheat": ("Isn't that {name}? The one who was caught? Oh dear.",),
        "nemesis": ("Not {name} again. I ate turnips all week.",),
        "collects": ("If it's no trouble, {name}, now that you have some?",),
    },
    "reckless": {
        "stranger": ("Fresh cargo! Sit down, {name}, and be plundered!", "{name}, is it? Can you swim?"),
        "regular": ("{name}! Still afloat, I see!", "Ha! I told them {name} would be back!"),
        "debtor": ("{name}! I've keelhauled men for half what you owe me!",),
        "creditor": ("I'll pay you with your own coin by midnight, {name}!",),
        "cheat": ("Count the dice, all of you! {name} is aboard!",),
        "nemesis": ("You sank me once, {name}. Nobody does it twice!",),
        "collects": ("A fine haul, {name}! Now hand over my share!",),
    },
    "deathly": {
        "stranger": ("I do not know you, {name}. I come to know everyone.",),
        "regular": ("Still among us, {name}. How persistent.",),
        "debtor": ("All debts fall due, {name}. Yours sooner than most.",),
        "creditor": ("I owe you, {name}. I am often asked to wait, too.",),
        "cheat": ("It is written down, {name}, what you did.",),
        "nemesis": ("You left me with nothing, {name}. I found it restful.",),
        "collects": ("It has fallen due, {name}.",),
    },
    "drunk": {
        "stranger": ("{name}! My oldest friend! Have we met?",),
        "regular": ("It's {name}! Is it still last week?",),
        "debtor": ("One of us owes the other, {name}, and I've written on my arm that it's you.",),
        "creditor": ("{name}! I had your money. It was delicious.",),
        "cheat": ("That's {name}, who cheats! Was that out loud?",),
        "nemesis": ("I had a purse until I met you, {name}. And boots.",),
        "collects": ("Oi, {name}. Some of those coins look familiar.",),
    },
    "sharp": {
        "stranger": ("Sit, {name}. I shall know all about you in three rounds.",),
        "regular": ("{name}. I trust that you have been practising.",),
        "debtor": ("Good evening, {name}. I have the exact figure, should it slip your mind.",),
        "creditor": ("I am in your debt, {name}. I do not intend to stay there.",),
        "cheat": ("Hands where I can admire them, {name}.",),
        "nemesis": ("You cleaned me out, {name}. I have worked out how.",),
        "collects": ("Well played, {name}. Shall we attend to your account?",),
    },
}
