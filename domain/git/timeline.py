"""A row for each commit, with all that a digest needs to count it and to choose what to tell."""

import numpy as np

TIMELINE = np.dtype(
    [
        ("id", "<i8"),
        ("at", "<i8"),
        ("change", "<i8"),  # the same for every copy of the commit
        ("author", "<i8"),  # 0 for a release note without a commit, whose id is that of its release
        ("note", "<i8"),  # the key of what maintainers wrote about it, or 0
        ("lead", "<i8"),  # the commit that stands for its pull request. For a revert, the one that it undid
        ("theme", "<i8"),  # the commit that stands for its theme
        ("history", "<u4"),
        ("weight", "<f4"),  # as in `activity`
        ("consequence", "<f4"),  # of its pull request as a whole
        ("kind", "u1"),  # a `ChangeKind`, also of its pull request as a whole
        ("area", "u1"),
    ]
)
