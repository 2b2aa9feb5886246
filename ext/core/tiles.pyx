"""Inverts `letter_of`, once."""
from libc.string cimport memset

memset(SYMBOL_OF, OFF, sizeof(SYMBOL_OF))
for _symbol in range(EMPTY + 1):
    SYMBOL_OF[<int>letter_of(_symbol)] = _symbol
