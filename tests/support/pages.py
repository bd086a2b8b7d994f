"""Invented profile pages in the layout of the real ones. Every person and sentence here is made up."""

import calendar

MONTHS = {"2025-05": (3, 1, "Reworked the fuel gauge.")}


def page(
    name="Ada Quill",
    repo="acme/rocket",
    months=MONTHS,
    *,
    summary=None,
    languages=("C++", "Python"),
    skills=("Embedded systems", "Unit testing"),
    bugs=1,
    lines=1200,
    members=(),
    more_repos=(),
):
    """A page whose totals agree with its months.

    `months` maps `YYYY-MM` to (commits, features, text). `members` adds a Network section.
    `more_repos` adds cards; a card spans the months whose text names it, or all of them if none does.
    """
    if summary is None:
        summary = f"{name} contributed to the {repo} repository."
    parts = [
        line for each in (repo, *more_repos) for line in _card(each, months, languages, skills, more_repos)
    ]
    parts += [name, "PROFILE", name.title(), summary]
    parts += _statistics(months, bugs, lines)
    parts += _network(members)
    parts += _history(months)
    parts += [
        "Activity",
        "Loading activity data...",
        "Quality Metrics",
        "Correctness92.0%",
        "Maintainability85.5%",
        "Architecture81.0%",
        "Performance78.0%",
        "AI Usage25.0%",
        "Skills & Technologies",
        "Programming Languages",
        "".join(sorted(languages)),
        "Technical Skills",
        "".join(sorted(skills)[:15]),
        "Repositories Contributed To",
    ]
    return "".join(f"{part}\n" for part in parts if part)


def _label(month, names):
    return f"{names[int(month[5:])]} {month[:4]}"


def _card(repo, months, languages, skills, has_others):
    named = [month for month, (_, _, text) in months.items() if has_others and repo in text]
    active = named or list(months)
    return [
        repo,
        f"{_label(min(active), calendar.month_abbr)} – {_label(max(active), calendar.month_abbr)}",
        f"{len(active)} Month{'' if len(active) == 1 else 's'} active",
        "Languages Used",
        "".join(languages),
        "Technical Skills",
        "".join(skills[:6]),
    ]


def _statistics(months, bugs, lines):
    commits = sum(month[0] for month in months.values())
    features = sum(month[1] for month in months.values())
    share = int(100 * features / (features + bugs) + 0.5) if features + bugs else 0
    return [
        "Overall Statistics",
        "Feature vs Bugs",
        f"{share}%Features",
        "Repository Contributions",
        f"{commits:,}Total",
        *("Bugs", f"{bugs:,}"),
        *("Commits", f"{commits:,}"),
        *("Features", f"{features:,}"),
        *("Lines of code", f"{lines:,}"),
        f"Activity Months{len(months)}",
    ]


def _network(members):
    if not members:
        return []
    return [
        "Your Network",
        f"{len(members) + 2} peopleSame Organization",
        f"@example.com{len(members)}",
        *(f"{member}Member" for member in members),
        *("Shared Repositories", "2"),
    ]


def _history(months):
    parts = ["Work History"]
    for position, month in enumerate(sorted(months, reverse=True)):
        commits, features, text = months[month]
        label = _label(month, calendar.month_name)
        entry = [
            f"{commits} Commits" + (f" • {features} Features" if features else ""),
            f"{calendar.month_abbr[int(month[5:])]} 1, {month[:4]}{text}",
        ]
        # The site draws each month twice, on alternate sides of a timeline.
        parts += [label, *entry, label, *entry] if position % 2 else [label, *entry, *entry, label]
    return parts
