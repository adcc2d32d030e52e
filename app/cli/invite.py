"""`klondike invite`. It works on the database, while the server runs or not."""

import argparse
from typing import TYPE_CHECKING

from app.cli.base import CommandError, Commands
from app.cli.database import add_database_option, read_settings, run_on_database

if TYPE_CHECKING:
    from app.db.database import Database

_MOST_LISTED = 10_000


def register(commands: Commands) -> None:
    parser = commands.add_parser("invite", help="make an invitation to a site for members, and print its code last")
    parser.add_argument("--uses", type=int, default=1, metavar="N", help="accounts it can make (default: %(default)s)")
    parser.add_argument("--days", type=int, default=7, metavar="D", help="until it expires (default: %(default)s)")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--qr", action="store_true", help="draw the link as a QR code too")
    instead.add_argument("--list", action="store_true", help="only list those that can still be used")
    instead.add_argument("--revoke", metavar="INVITATION", help="only withdraw the one with this id or code")
    add_database_option(parser)
    parser.set_defaults(run=lambda options: run_on_database(_invite, options))


async def _invite(database: "Database", options: argparse.Namespace) -> str:
    from app.clock import rfc3339
    from app.codes import qr_text
    from app.moderation import invitations
    from app.moderation.schemas import MAX_INVITATION_DAYS, MAX_INVITATION_USES

    if options.revoke is not None:
        await database.write(invitations.revoke, None, options.revoke)
        return "The invitation is revoked."
    if options.list:
        listed = (await database.read(invitations.list_open, _MOST_LISTED, None)).items
        lines = [f"{each.id}  used {each.used} of {each.uses}  expires {each.expires_at}" for each in listed]
        return "\n".join(lines) or "No invitation is open."
    for name, most in (("uses", MAX_INVITATION_USES), ("days", MAX_INVITATION_DAYS)):
        if not 1 <= getattr(options, name) <= most:
            raise CommandError(f"--{name} must be from 1 to {most}.")
    site = read_settings(options).public_url
    if options.qr and not site:
        raise CommandError("--qr needs the site's address in KLONDIKE_PUBLIC_URL.")
    made, code = await database.write(invitations.create, None, options.uses, options.days)
    link, uses = invitations.link_to(site, code), "once" if made.uses == 1 else f"{made.uses} times"
    lines = [f"Invitation {made.id} can be used {uses}, until {rfc3339(made.expires_at)}."]
    lines += [qr_text(link)] if options.qr else []
    lines += [f"Its link is {link}" if site else f"Its link is the site's address, then {link}", "Its code is:", code]
    return "\n".join(lines)
