"""Which proteins are enzymes, and what they catalyse."""

from enzyclass.api import predict
from enzyclass.errors import EnzyclassError

__version__ = "0.2.0"
__all__ = ["EnzyclassError", "predict"]
