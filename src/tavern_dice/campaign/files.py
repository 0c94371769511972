"""A campaign as one file, in which it moves to another server or to the pocket edition."""

import hashlib
import json
from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.campaign.checking import check_campaign, check_evenings
from tavern_dice.campaign.evenings import KeptEvening
from tavern_dice.campaign.limits import MAX_FILE_BYTES
from tavern_dice.campaign.state import Campaign
from tavern_dice.core.errors import TavernError, Unreadable, printable
from tavern_dice.parsing.text_files import decode

FORMAT = 1
_MARK = "tavern_dice_campaign"
_NOT_ONE = "That is not a campaign's file. Choose the .json file that a campaign's Export gave you."
_DAMAGED = "That campaign's file is damaged, so nothing was brought in."


class CampaignFile(Struct, frozen=True, forbid_unknown_fields=True):
    campaign: Campaign
    evenings: tuple[KeptEvening, ...]


def write_file(campaign: Campaign, evenings: Sequence[KeptEvening]) -> str:
    """`campaign` has taken in all its evenings. Keys and tables belong to the server, and stay behind."""
    campaign = replace(campaign, hosts=()).with_people(
        replace(each, key=None) for each in campaign.people.values()
    )
    elsewhere = tuple(replace(kept, facts=replace(kept.facts, table="")) for kept in evenings)
    contents = msgspec.to_builtins(CampaignFile(campaign, elsewhere))
    return json.dumps({_MARK: FORMAT, "check": _check_of(contents), **contents}, ensure_ascii=False)


def read_file(data: bytes) -> CampaignFile:
    if len(data) > MAX_FILE_BYTES:
        raise Unreadable(f"A campaign's file may be {MAX_FILE_BYTES // 2**20} MB at most.")
    contents = _contents(data)
    number = contents.pop(_MARK)
    if type(number) is int and number > FORMAT:
        raise Unreadable("That campaign is from a newer Tavern Dice. Update Tavern Dice to open it.")
    if number != FORMAT or contents.pop("check", None) != _check_of(contents):
        raise Unreadable(f"{_DAMAGED} It has been changed since it was exported.")
    try:
        found = msgspec.convert(contents, CampaignFile)
        check_campaign(found.campaign)
        check_evenings(found.campaign, found.evenings)
    except (msgspec.ValidationError, TavernError) as error:
        raise Unreadable(f"{_DAMAGED} {printable(str(error))[:300]}") from None
    return found


def _contents(data: bytes) -> dict[str, Any]:
    try:
        text = decode(data).text
    except Unreadable:
        raise Unreadable(_NOT_ONE) from None
    if _MARK not in text:
        raise Unreadable(_NOT_ONE)
    try:
        contents = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise Unreadable(f"{_DAMAGED} It may have been cut short.") from None
    if not (isinstance(contents, dict) and _MARK in contents):
        raise Unreadable(_NOT_ONE)
    return contents


def _check_of(contents: dict[str, Any]) -> str:
    """Of what the file says, so that saving it with other spacing or in another encoding is no damage."""
    return hashlib.sha256(json.dumps(contents, sort_keys=True).encode()).hexdigest()
