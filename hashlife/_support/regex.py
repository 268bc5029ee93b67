"""Regular expressions that are compiled at their first use. All the readers' take a tenth of start-up."""

import re
from typing import Any, AnyStr, cast


class _Uncompiled:
    def __init__(self, pattern: str | bytes, flags: int) -> None:
        self.pattern, self.flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        return vars(self).setdefault(name, getattr(re.compile(self.pattern, self.flags), name))


def regex(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """It has a pattern's methods, but the functions of `re` do not take it."""
    return cast(re.Pattern[AnyStr], _Uncompiled(pattern, flags))
