from sqlalchemy import Date, Table

from app.db.schema import key, metadata

# The dates whose results one server has taken it upon itself to post.
posted_dates = Table("posted_dates", metadata, key("date", Date))
