"""A history's releases: its tags with a version, and the commits that set one which no tag has."""

from collections.abc import Mapping

from domain.git.versions import HAS_A_VERSION, version_of
from domain.highlights.releases import Release, sizes_of
from ingest.deriving.material import Material
from storage.git.histories import Tag
from storage.ids import first_id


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
    for at, name in material.versions_set.items():
        if (version := version_of(name)) and version[1:] not in tagged:
            found.setdefault(name, Release(name, int(moments[at]), start + at, 0, is_tag=False))
    sizes = sizes_of(found, material.project)
    # A tag such as `2.0.dev0` opens the work on a release.
    return [
        each._replace(size=sizes[name])
        for name, each in found.items()
        if name in sizes and "dev" not in name.rpartition("-")[2].lower()
    ]
