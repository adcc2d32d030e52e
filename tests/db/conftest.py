import pytest

from app.db.engines import lone_transaction, parse_url
from app.db.migrate import migrate


@pytest.fixture
def migrated_url(database_url):
    migrate(url := parse_url(database_url))
    return url


@pytest.fixture
def connection(migrated_url):
    with lone_transaction(migrated_url, writes=True) as connection:
        yield connection
