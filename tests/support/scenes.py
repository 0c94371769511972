"""A table in memory with a scene round it, for tests."""

from tavern_dice import Record, read_step
from tavern_dice.table.actions import loads, moves
from tavern_dice.table.actions.autoplay import take_due_step
from tavern_dice.table.actions.scene import accusations, characters, cheating_and_drink, requests
from tavern_dice.table.actions.settling import settle
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.local import HOST
from tavern_dice.table.stored.changes import table_from_record
from tavern_dice.table.stored.history import history
from tavern_dice.table.typed_lines import steps
from tavern_dice.table.views.log import as_a_line


def seat(name):
    return Caller(seats=(name,))


class Stage:
    def __init__(self, game, npcs=None, seed="1", host_here=True, **options):
        self.table, self.seed, self.host_here = (
            table_from_record("", Record.begin(game, npcs)),
            seed,
            host_here,
        )
        self.opening, self.entries, self.steps, self.story = Record.begin(game, npcs), [], [], []
        self.act(cheating_and_drink.set_scene, HOST, options)

    @property
    def game(self):
        return self.table.game

    def act(self, action, *arguments, **more):
        draft = Draft(self.table, seed=self.seed, host_here=self.host_here)
        action(draft, *arguments, **more)
        settle(draft)
        self.keep(draft)

    def history(self):
        return history(self.table.id, self.opening, self.entries)

    def keep(self, draft):
        self.draft, self.table = draft, draft.table
        self.entries.append(draft.entry)
        self.steps += [str(change.step) for change in draft.changes if hasattr(change, "step")]
        self.story += filter(None, map(as_a_line, draft.happenings))

    def play(self, script):
        """Moves parted by semicolons. "rolls 1 2" and "spins B" load the dice first."""
        for move in map(str.strip, script.split(";")):
            verb, _, rest = move.partition(" ")
            if verb in ("rolls", "spins") and rest and self.game.dice_kind == "loadable":
                self.act(loads.load_dice, HOST, None, *((rest, None) if verb == "rolls" else (None, rest)))
                move = verb
            self.act(moves.post_move, HOST, self.table.version, move)

    def cheat(self, face, total, dice=None):
        self.act(characters.set_total, HOST, self.game.pending().player, "sleight", total)
        if dice:
            self.act(loads.load_dice, HOST, None, dice, None)
        self.act(moves.post_move, HOST, self.table.version, "rolls", cheat=face)

    def accuse(self, accuser, accused, total=None):
        if total is not None:
            self.act(characters.set_total, HOST, accuser, "insight", total)
        self.act(accusations.accuse, seat(accuser), accused, self.table.rounds_begun)

    def rule(self, ruling="dice"):
        self.act(accusations.rule, HOST, ruling)

    def wait(self):
        self.act(take_due_step)

    def propose(self, line, caller=None):
        step = read_step(line, self.table.at_rest)
        self.act(requests.propose, caller or seat(step.player), step)

    def answer(self, name, agrees=True):
        self.act(requests.answer, seat(name) if name else HOST, self.table.requests[0].id, agrees)

    def deal(self, *lines):
        self.act(lambda d: [steps.take_steps(d, HOST, read_step(line, d.table.game)) for line in lines])
