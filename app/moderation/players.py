"""Finding the player that a moderator means."""

from app.db.transaction import Transaction
from app.errors import ConflictError, NotFoundError
from app.groups.service import list_groups
from app.matches.queries import named_matches_of, names_in_matches
from app.moderation.schemas import ModeratedPlayer, PlayerFile, Titled
from app.paging import cut_page, decode_time_cursor, time_key
from app.players.queries import Player, find_named, find_players, search_players
from app.schemas import Page
from klondike_engine.errors import quoted
from klondike_engine.messages import Message


def get_moderated(tx: Transaction, player_id: str) -> Player:
    """Someone who has been deleted is not found, even if a nameless row is left."""
    player = find_players(tx, [player_id]).get(player_id) if player_id.isprintable() else None
    if player is None or player.deleted:
        raise NotFoundError(Message("There is no such player."))
    return player


def identify(tx: Transaction, id_or_name: str) -> Player:
    wanted = id_or_name.encode(errors="replace").decode()
    found = list(find_players(tx, [wanted]).values()) or find_named(tx, wanted)
    if not found:
        raise NotFoundError(Message("There is no such player as {name}.", name=quoted(wanted, 40)))
    if len(found) > 1:
        ids = ", ".join(player.id for player in found[:20])
        message = Message("{count} guests have that name. Give one of their ids: {ids}.", count=len(found), ids=ids)
        raise ConflictError("ambiguous_name", message)
    return found[0]


def search(tx: Transaction, text: str, limit: int, cursor: str | None) -> Page[ModeratedPlayer]:
    fetched = search_players(tx, text.strip(), decode_time_cursor(cursor), limit + 1)
    page, next_cursor = cut_page(fetched, limit, lambda found: time_key(found[0], found[1].id))
    return Page(items=[ModeratedPlayer.of(player) for _, player in page], next_cursor=next_cursor)


def read_file(tx: Transaction, player_id: str) -> PlayerFile:
    return PlayerFile(
        player=ModeratedPlayer.of(get_moderated(tx, player_id)),
        names_in_matches=names_in_matches(tx, player_id),
        matches=[Titled(id=match_id, name=name) for match_id, name in named_matches_of(tx, player_id).items()],
        groups=[Titled(id=group.id, name=group.name) for group in list_groups(tx, player_id)],
    )
