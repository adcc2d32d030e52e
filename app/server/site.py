"""What the operator says on the pages. It is all plain text, which the templates escape."""

import re
from typing import NamedTuple

from app.db.backup_files import KEPT_DAYS
from app.settings import Settings

_EMAIL = re.compile(r"[\w.+-]+@[\w-]+(\.[\w-]+)+")
_WEB_ADDRESS = re.compile(r"https?://\S+")
_NEW_PARAGRAPH = re.compile(r"(?:\s*(?:\n|\\n))+")


class Site(NamedTuple):
    name: str
    contact: str
    announcement: str
    privacy_paragraphs: list[str]
    members_only: bool
    makes_backups: bool
    has_sign_on: bool
    has_chat: bool
    backup_days: int = KEPT_DAYS

    @staticmethod
    def of(settings: Settings) -> "Site":
        """A line break is hard to put in an environment variable, so the two characters `\\n` also count as one."""
        paragraphs = [text for line in _NEW_PARAGRAPH.split(settings.privacy_note) if (text := line.strip())]
        return Site(
            settings.site_name,
            settings.contact.strip(),
            settings.announcement.strip(),
            paragraphs,
            settings.members_only,
            bool(settings.backup_folder),
            has_sign_on=bool(settings.oidc_issuer),
            has_chat=bool(settings.notify),
        )

    @property
    def contact_link(self) -> str | None:
        if _EMAIL.fullmatch(self.contact):
            return f"mailto:{self.contact}"
        return self.contact if _WEB_ADDRESS.fullmatch(self.contact) else None
