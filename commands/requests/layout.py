"""How much fits in a reply."""

from enum import Enum, auto
from typing import NamedTuple

from answers.requests import Window


class Medium(Enum):
    BRIEF = auto()  # one of several replies on a page, such as the Home tab
    MESSAGE = auto()
    DATA = auto()  # for a program, which says how many it wants and gets the rest by pages
    TERMINAL = auto()  # has room for what a message puts behind a button


class Layout(NamedTuple):
    limit: int  # of people, or whatever else is listed
    medium: Medium = Medium.MESSAGE
    offset: int = 0
    explains: bool = False  # what stands behind buttons is wanted too

    @property
    def is_terminal(self) -> bool:
        return self.medium is Medium.TERMINAL

    @property
    def window(self) -> Window:
        return Window(self.limit, self.offset)
