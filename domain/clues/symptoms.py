"""Whether a message, in English, tells of something that went wrong."""

import re

_TROUBLE = re.compile(
    r"(?:error|exception)s?\b|n't\b|\b(?:fail|crash|panic|hang|freez|leak|deadlock|segfault|regress|corrupt"
    r"|overflow|abort|throw|warn|wrong|incorrect|invalid|unexpected|miss(?:es|ing)|ignor|stuck|stall|slow|flak"
    r"|bug|br(?:eak|oke)|time[sd]? ?out|dies?\b|lost|loses?\b|never|no longer|stop(?:s|ped)|cannot|unable"
    r"|not\b)",
    re.I,
)


def tells_of_trouble(message: str) -> bool:
    return _TROUBLE.search(message) is not None
