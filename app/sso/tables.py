from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Table, Text

from app.db.schema import key, metadata, required

# A browser's visit to the provider. Any server can finish what another began.
sign_ons = Table(
    "sign_ons",
    metadata,
    key("hash"),
    Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), index=True),  # an account that is linking
    required("valid_until", BigInteger),
    # The provider's answer, once it has come.
    Column("subject", Text),
    Column("name", Text),
    Column("may_enter", Boolean),
    Column("moderator", Boolean),
)
