"""Excel's number formats, which turn a stored value into what a cell or a chart shows."""

from .codes import Formatter, builtin_code, number_formatter, text_formatter
from .dates import serial_of

__all__ = ["Formatter", "builtin_code", "number_formatter", "serial_of", "text_formatter"]
