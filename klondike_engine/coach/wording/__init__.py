"""Claims in a player's words. Nothing here sees a table, so a sentence can say only what its claim holds."""
