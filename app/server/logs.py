"""Logs, as one JSON object a line on standard error."""

import asyncio
import json
import logging
import re
import sys
from typing import Any

from app.clock import SECOND, Clock, rfc3339
from app.server.middleware import Exchange

_FLUSH_SECONDS = 0.05
# PostgreSQL quotes the row that broke a constraint, which may hold a deck or a password's hash.
_QUOTED_ROW = re.compile(r"^DETAIL: .*$", re.MULTILINE)


class JsonFormatter(logging.Formatter):
    def __init__(self, secrets: list[str]) -> None:
        super().__init__()
        self._secret = re.compile("|".join(rf"(?<![^\W_]){re.escape(each)}(?![^\W_])" for each in secrets) or "(?!)")

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": rfc3339(int(record.created) * SECOND),
            "level": record.levelname.lower(),
            "message": record.getMessage(),
            "request_id": getattr(record, "request_id", None),
            "error": _QUOTED_ROW.sub("", self.formatException(record.exc_info)) if record.exc_info else None,
        }
        return json.dumps(
            {field: self._secret.sub("[secret]", value) for field, value in line.items() if value is not None}
        )


def logging_config(secrets: list[str]) -> dict[str, Any]:
    """A library may quote a secret in a warning or an error, so each is masked."""
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"json": {"()": JsonFormatter, "secrets": secrets}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
        "root": {"handlers": ["stderr"], "level": "WARNING"},
        "loggers": {"app.db.backups": {"level": "INFO"}},
    }


class RequestLog:
    """A line for each request. Lines are written in batches: `logging` would add a fifth to the cost of a move."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._waiting: list[Exchange] = []

    def __call__(self, exchange: Exchange) -> None:
        if not self._waiting:
            asyncio.get_running_loop().call_later(_FLUSH_SECONDS, self.flush)
        self._waiting.append(exchange)

    def flush(self) -> None:
        exchanges, self._waiting = self._waiting, []
        time = rfc3339(self._clock() // SECOND * SECOND)
        # Nothing in an Exchange needs escaping.
        sys.stderr.write(
            "".join(
                f'{{"time": "{time}", "level": "info", "request_id": "{request_id}", "method": "{method}", '
                f'"route": "{route}", "status": {status}, "ms": {seconds * 1000:.1f}}}\n'
                for request_id, method, route, status, seconds in exchanges
            )
        )
