"""The addresses in KLONDIKE_NOTIFY. Apprise talks to them, and is imported only on a site that has some."""

import logging
import re
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from apprise import Apprise

# Apprise's own splitting drops a mistyped address, or sends it as part of the one before. A comma may be within one.
_BETWEEN = re.compile(r"[\s,]*\s[\s,]*|,+(?=\w+(?::/|//)|$)")


class Address(NamedTuple):
    label: str
    """Its place in the list, and its service. The address itself is a secret."""
    sender: "Apprise"

    def send(self, text: str) -> bool:
        """It blocks. Apprise escapes the text for a service that reads HTML or Markdown."""
        with suppress(Exception):  # its message might quote the address
            return bool(self.sender.notify(text, body_format="text"))
        return False


def read_addresses(setting: str) -> list[Address]:
    from apprise import Apprise, AppriseAsset

    for name in ("apprise", "urllib3"):  # their warnings may quote an address
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    asset = AppriseAsset(app_id="Klondike", app_desc="Klondike", async_mode=False)
    addresses = []
    for number, url in enumerate(filter(None, _BETWEEN.split(setting)), 1):
        if not (service := Apprise.instantiate(url, asset)) or not service.enabled:
            raise ValueError(f"address {number} must be one that Apprise can send to, such as discord://ID/TOKEN")
        addresses.append(Address(f"{number} ({service.service_name})", Apprise(service, asset)))
    return addresses
