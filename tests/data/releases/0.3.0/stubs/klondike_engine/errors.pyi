from _typeshed import Incomplete
from klondike_engine.messages import Message as Message

class EngineError(ValueError):
    code: str
    message: Incomplete
    def __init__(self, message: Message) -> None: ...

class IllegalMoveError(EngineError):
    code: str

class UnreadableMoveError(IllegalMoveError):
    code: str

class InvalidRulesError(EngineError):
    code: str

class InvalidDeckError(EngineError):
    code: str

class InvalidPositionError(EngineError):
    code: str

class TooManyMovesError(EngineError):
    code: str

class InvalidSeedError(EngineError):
    code: str

class InvalidGameNumberError(EngineError):
    code: str

class InvalidGreenFeltNumberError(EngineError):
    code: str

class UnreadableFileError(EngineError):
    code: str

class InvalidRecordError(EngineError):
    code: str

class RulesDifferError(InvalidRecordError):
    code: str

def quoted(text: object, limit: int = 24) -> str: ...
