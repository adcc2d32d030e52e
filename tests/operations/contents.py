"""Looking at a database without the application's idea of its schema."""

from sqlalchemy import MetaData, select

from app.db.engines import lone_transaction, parse_url


def transaction(database_url, writes=True):
    return lone_transaction(parse_url(str(database_url)), writes=writes)


def execute(database_url, *statements):
    with transaction(database_url) as connection:
        for statement in statements:
            connection.exec_driver_sql(statement)


def contents(database_url):
    """The set of rows in each table."""
    with transaction(database_url, writes=False) as connection:
        schema = MetaData()
        schema.reflect(connection)
        return {name: set(connection.execute(select(table))) for name, table in schema.tables.items()}
