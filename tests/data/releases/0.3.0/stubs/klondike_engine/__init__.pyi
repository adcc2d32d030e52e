from klondike_engine.library import BlindPlayer as BlindPlayer, EngineError as EngineError, Game as Game, IllegalMove as IllegalMove, Mistake as Mistake, Odds as Odds, Policy as Policy, Review as Review, Solution as Solution, View as View, chance as chance, evaluate as evaluate, review as review, solve as solve

__all__ = ['BlindPlayer', 'EngineError', 'Game', 'IllegalMove', 'Mistake', 'Odds', 'Policy', 'Review', 'Solution', 'View', 'chance', 'evaluate', 'review', 'solve']
