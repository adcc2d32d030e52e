from klondike_engine.gym.single import KlondikeEnv as KlondikeEnv
from klondike_engine.gym.vector import KlondikeVectorEnv as KlondikeVectorEnv

__all__ = ['KlondikeEnv', 'KlondikeVectorEnv']
