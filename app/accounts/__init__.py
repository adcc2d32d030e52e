"""Everything that is about one player across the other features: their account, record and data."""
