"""How the blind player's networks are made. Nothing else imports it."""
