"""A history's releases: its tags with a version, and the commits that set one which no tag has."""

from collections.abc import Iterator, Mapping

from domain.git.versions import HAS_A_VERSION, version_of
from domain.highlights.releases import Release, sizes_of, version_set_by
from ingest.deriving.material import Material
from storage.git.histories import Tag
from storage.tables import first_id

_MOST_PATHS = 10


def releases_of(material: Material, tags: Mapping[str, Tag]) -> list[Release]:
    """A tag on a release branch counts too."""
    moments, start = material.events.commits.moments, first_id(material.history.id)
    found = {
        name: Release(name, tag.at or int(moments[tag.tip - start]), tag.tip, 0, is_tag=True)
        for name, tag in tags.items()
        if HAS_A_VERSION.search(name)
        and tag.edges
        and (tag.at or tag.on_branch)
        and tag.tip < material.history.end_id
    }
    tagged = {version[1:] for version in map(version_of, found) if version}
    for at, name in version_commits(material):
        if (version := version_of(name)) and version[1:] not in tagged:
            found.setdefault(name, Release(name, int(moments[at]), start + at, 0, is_tag=False))
    sizes = sizes_of(found, material.project)
    # A tag such as `2.0.dev0` opens the work on a release.
    return [
        each._replace(size=sizes[name])
        for name, each in found.items()
        if name in sizes and "dev" not in name.rpartition("-")[2].lower()
    ]


def version_commits(material: Material) -> Iterator[tuple[int, str]]:
    """The position of each commit that sets the project's version, with that version."""
    edits = material.edits
    for at, subject in enumerate(material.subjects):
        if HAS_A_VERSION.search(subject.text) and not material.is_reverted[at]:
            paths = [edits.files[edits.file[each]].path for each in material.edits_of(at, _MOST_PATHS)]
            if version := version_set_by(subject, paths):
                yield at, version
