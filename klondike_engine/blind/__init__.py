"""Play with only the cards seen, and what follows from it: chances, grades and the choice of deals."""
