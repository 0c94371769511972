"""`tavern-dice referee`: setting the referee up."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from tavern_dice.cli import options
from tavern_dice.cli.options import PURSE, RECORD, RuleOptions, option, switch, with_rule_options
from tavern_dice.cli.terminal.dens import load_den
from tavern_dice.cli.terminal.players import seat_company
from tavern_dice.cli.terminal.referee_session import RefereeSession
from tavern_dice.cli.terminal.saves import REFEREED, Save, shell_path
from tavern_dice.cli.terminal.screen import Screen, own_command
from tavern_dice.cli.terminal.show import show_ledger
from tavern_dice.core.coins import use_from_now_on
from tavern_dice.core.errors import TavernError, listed, printable
from tavern_dice.core.game import Game
from tavern_dice.core.house_rules import HouseRules
from tavern_dice.core.money import parse_amount, usual_purse, with_own_coins
from tavern_dice.core.names import clean_name
from tavern_dice.parsing.coins import read_coins
from tavern_dice.parsing.record_file import load_record
from tavern_dice.parsing.text_files import read_text
from tavern_dice.records.ledger import ledger
from tavern_dice.records.record import Record
from tavern_dice.referee.notes import Notes, read_notes
from tavern_dice.referee.transcripts.chat_names import read_coin
from tavern_dice.referee.transcripts.code_pages import decode_chat
from tavern_dice.referee.transcripts.logs import Log, is_another_transcript, read_transcript, usual_log
from tavern_dice.referee.transcripts.talk import WINDOW
from tavern_dice.registry import find_game, games
from tavern_dice.scene.den import Den

_TWO_OR_MORE = 'The referee needs two or more people, as in: --player Ada --player "Tom: 20gp".'
_UNREAD_PASTE = "Some pasted chat was still waiting for an answer when the game stopped, and was not read."
_SKIPPED = "What was read will be skipped."
_WHO_PLAYS = 'Who plays? Give each name as the chat shows it, in turn order. Add a purse as in "Ada: 20gp".'


@with_rule_options
def command(
    rule_options: RuleOptions,
    game: list[str] | None = options.GAME,
    den: str | None = options.DEN,
    player: list[str] | None = option(
        '"NAME[: PURSE]"', "A player, named as in the chat. Repeat for each, in turn order."
    ),
    log: Path | None = option("PATH", "A Neverwinter log, or its folder, to follow as it grows."),
    from_start: bool = switch("--from-start", "Also read what the log holds already."),
    transcript: Path | None = option("FILE", "Chat pasted into a file, or a finished log."),
    thrower: str | None = option("NAME", "Someone who rolls for everyone."),
    coin: list[str] | None = option(
        '"NAME=WORTH"', "Another word for a sum, as in lion=1gp. Repeat for each."
    ),
    purse: str | None = PURSE,
    coins: str | None = options.COINS,
    record: Path | None = RECORD,
    resume: bool = switch("--resume", "Go on with the last refereed game, or with --record."),
) -> None:
    """Keep the turns and the pot for a game rolled in chat.

    With no --log or --transcript, it follows Neverwinter's usual log if there is one. Chat can always be pasted in.
    """
    screen, named = Screen(), " ".join(game or [])
    use_from_now_on(read_coins(coins))
    prepared = None if den is None else load_den(den, named, rule_options, coins)
    if not (named or prepared):
        raise TavernError(f"Name a game, {listed(games(), 'or')}, or give a --den.")
    kind = find_game(prepared.game if prepared else named)
    if log and transcript:
        raise TavernError("Give either --log or --transcript, not both.")
    followed = log or (None if transcript else usual_log())
    source = Log(followed, {}) if followed else None
    if resume:
        rule_options.refuse_with((den, player, purse, coins), options.RESUMED)
        save = Save(record) if record else Save.latest(REFEREED + kind.name)
        opening = _resumed(save.path, kind)
        use_from_now_on(opening.game.coins)
    else:
        save = Save.fresh(REFEREED + kind.name, record)
        opening = _opening(screen, rule_options.of(kind), kind, prepared, player, purse)
    notes = read_notes(opening)
    known = notes.names.known(opening.game)
    text = read_text(transcript, partial(decode_chat, names=known)) if transcript else None
    if text is not None and not text.strip():
        raise TavernError(f"{printable(str(transcript))} is empty. Paste the chat into it, and save it.")
    for word, _, worth in (given.partition("=") for given in coin or ()):
        notes = replace(notes, names=notes.names.with_worth(*read_coin(word, worth)))
    if (from_start and opening.steps) or (notes.log and WINDOW in (text or "")):
        raise TavernError("That would read again what this game has read. Resume it with just --log.")
    if thrower:
        notes = replace(notes, names=replace(notes.names, thrower=clean_name(thrower)))
    if source:
        notes = _find_place(source, notes, from_start)
    heard = [] if text is None else read_transcript(text, notes.bookmark, known)
    if text is not None and opening.steps and is_another_transcript(text, notes.bookmark):
        _must_be_new_chat(screen)

    if notes.has_unread_paste:
        screen.say(f"{_UNREAD_PASTE} Paste it again. {_SKIPPED}", "bold yellow")

    session = RefereeSession(screen, opening, notes, save, source)
    referee = session.game
    with save.held():
        session.run(heard)

    screen.say()
    show_ledger(screen, ledger(referee.record))
    if referee.notes.has_unread_paste:
        screen.say(f"{_UNREAD_PASTE} Paste it again when you go on. {_SKIPPED}", "bold yellow")
    elif referee.session.question:
        screen.say("A question is still open, and the chat after it has not been judged.", "bold yellow")
    sources = (("--log", log), ("--transcript", transcript))
    reading = "".join(f" {flag} {shell_path(path)}" for flag, path in sources if path)
    screen.say("The game is saved. To go on:")
    screen.say_whole(
        f"  {own_command()} referee {referee.game.name} --resume --record {save.quoted_path}{reading}"
    )


def _opening(
    screen: Screen,
    rules: HouseRules,
    kind: type[Game],
    den: Den | None,
    players: list[str] | None,
    purse: str | None,
) -> Record:
    """Someone in the chat speaks and rolls for each of a den's NPCs."""
    coin = parse_amount(purse) if purse is not None else den.purse if den else usual_purse()
    people = players or [person.name for person in (den.party if den else ())] or _ask_players(screen)
    empty = kind.new((), den.empty_game(len(people)).rules if den else rules, "real")
    opening = seat_company(empty, people, [], 0, coin, den)
    if len(opening.game.players) < 2 or len(opening.npcs) > len(den.npcs if den else ()):
        raise TavernError(with_own_coins(_TWO_OR_MORE))
    if den:
        screen.say(den.read_aloud, "italic")
        if den.cheating or den.drink:
            screen.say(
                "The referee keeps coin and things. Cheating and drink are yours to rule on.", "yellow"
            )
    return replace(opening, npcs={})


def _must_be_new_chat(screen: Screen) -> None:
    screen.say("This transcript does not begin like the one that was read before.", "yellow")
    with suppress(EOFError, KeyboardInterrupt):
        if screen.confirm("Is all of it new chat?"):
            return
    raise TavernError(
        "Nothing was read, so that no line counts twice. Give a file that holds only the new lines."
    )


def _ask_players(screen: Screen) -> list[str]:
    if not screen.console.is_terminal:
        return []
    screen.say(with_own_coins(_WHO_PLAYS))
    players: list[str] = []
    try:
        while name := screen.ask(
            f"Player {len(players) + 1}{' (or Enter to begin)' if players[1:] else ''} >"
        ):
            players.append(name)
    except (EOFError, KeyboardInterrupt):
        return []
    return players


def _resumed(path: Path, kind: type[Game]) -> Record:
    record = load_record(path)
    if not isinstance(record.game, kind):
        raise TavernError(f"{printable(str(path))} is a game of {record.game.title}, not {kind.title}.")
    if record.game.dice_kind != "real":
        raise TavernError(
            f"The dice in {printable(str(path))} were thrown by the program, not rolled in chat."
        )
    return record


def _find_place(log: Log, notes: Notes, from_start: bool) -> Notes:
    """A log that was followed before is read on from its bookmark, and any other from now."""
    log.bookmark = notes.bookmark
    if log.key != notes.log and not from_start:
        log.skip_what_is_there()
    return replace(notes, log=log.key, bookmark=log.bookmark)
