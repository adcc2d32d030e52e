from sqlalchemy import Table

from app.db.schema import key, metadata, owned_by

celebrations = Table("celebrations", metadata, owned_by("player_id", "players.id", primary_key=True), key("trophy"))
