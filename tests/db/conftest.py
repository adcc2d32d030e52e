import pytest

from app.db.engines import open_engine, parse_url
from app.db.migrate import migrate


@pytest.fixture
def migrated_url(database_url):
    migrate(url := parse_url(database_url))
    return url


@pytest.fixture
def connection(migrated_url):
    engine = open_engine(migrated_url, writes=True)
    with engine.begin() as connection:
        yield connection
    engine.dispose()
