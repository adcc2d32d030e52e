"""A reply that puts one event in a calendar, as RFC 5545 describes."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from fastapi import Response

from app.clock import moment_of
from app.web.downloads import attachment, described

CALENDAR_FILE = described("An iCalendar file", "text/calendar")
_LINE_BYTES = 75


class Event(NamedTuple):
    id: str
    title: str
    link: str
    starts_at: int
    ends_at: int


def calendar_file(event: Event, now: int) -> Response:
    stamp, start, end = (f"{moment_of(at):%Y%m%dT%H%M%SZ}" for at in (now, event.starts_at, event.ends_at))
    title, link = _escaped(event.title), _escaped(event.link)
    text = f"""BEGIN:VCALENDAR
        VERSION:2.0
        PRODID:-//Klondike//EN
        BEGIN:VEVENT
        UID:{event.id}@{_escaped(urlsplit(event.link).netloc)}
        DTSTAMP:{stamp}
        DTSTART:{start}
        DTEND:{end}
        SUMMARY:{title}
        DESCRIPTION:{link}
        URL:{event.link}
        BEGIN:VALARM
        ACTION:DISPLAY
        DESCRIPTION:{title}
        TRIGGER:-PT5M
        END:VALARM
        END:VEVENT
        END:VCALENDAR"""
    content = "".join(_folded(line.lstrip()) for line in text.split("\n"))
    return Response(content, media_type="text/calendar", headers=attachment(f"{event.id}.ics"))


def _escaped(text: str) -> str:
    return re.sub(r"[\\;,]", r"\\\g<0>", " ".join(text.split()))


def _folded(line: str) -> str:
    """A long line goes on in the next, after a space. No character is cut in two."""
    head = line.encode()[:_LINE_BYTES].decode(errors="ignore")
    return f"{head}\r\n" + (_folded(f" {line[len(head) :]}") if head != line else "")
