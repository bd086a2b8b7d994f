"""The skills that a file's path is plain evidence of, by conventions that hold across projects."""

import re
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple


class _Signs(NamedTuple):
    """Lower-case words, apart from `pattern`, which is searched for in "/" plus the path as written."""

    folders: str = ""
    names: str = ""
    endings: str = ""
    pattern: str = ""


TESTING = "Testing"
DOCUMENTATION = "Documentation"
CI = "CI/CD"
BUILD = "Build systems"
PACKAGING = "Packaging"
BENCHMARKING = "Benchmarking"

_GITHUB_ACTIONS = r"^/\.github/(?:workflows/[^/]+\.ya?ml$|actions/)|^/action\.ya?ml$"
_SIGNS = {
    TESTING: _Signs(
        folders="test tests testing __tests__ __mocks__ testdata testsuite unittest unittests e2e cypress",
        names="conftest.py pytest.ini tox.ini tests.py",
        endings="bats",
        pattern=r"/test_[^/]+$|[_.-](?:tests?|spec|unittest|test-d)\.\w+$|[a-z]Tests?\.\w+$"
        r"|[_.-][Tt]ests?/|^/t/|/(?:jest|vitest|playwright|karma)\.conf",
    ),
    DOCUMENTATION: _Signs(
        folders="doc docs documentation man",
        names="readme mkdocs.yml doxyfile .readthedocs.yml .readthedocs.yaml readme.txt",
        endings="md mdx markdown rst adoc asciidoc pod texi",
    ),
    CI: _Signs(
        folders=".circleci .buildkite .azure-pipelines .azuredevops .ci ci",
        names=".gitlab-ci.yml .travis.yml .cirrus.yml .drone.yml appveyor.yml .appveyor.yml jenkinsfile "
        "azure-pipelines.yml bitbucket-pipelines.yml cloudbuild.yaml",
        pattern=_GITHUB_ACTIONS,
    ),
    "GitHub Actions": _Signs(pattern=_GITHUB_ACTIONS),
    "Docker": _Signs(
        folders="docker dockerfiles",
        names=".dockerignore compose.yml compose.yaml",
        endings="dockerfile",
        pattern=r"/(?:Dockerfile|Containerfile)(?:[.-][^/]*)?$|/docker-compose[^/]*\.ya?ml$",
    ),
    BUILD: _Signs(
        names="cmakelists.txt cmakepresets.json makefile gnumakefile makefile.am makefile.in configure.ac "
        "meson.build meson_options.txt pom.xml build.xml build.sbt build.rs build.zig sconstruct "
        "sconscript justfile",
        endings="cmake mk mak m4 bzl bazel gradle gn gni ninja csproj vcxproj sln",
        pattern=r"/(?:BUILD|WORKSPACE)$|\.gradle\.kts$|\.cmake\.in$|/(?:webpack|rollup|vite)\.config\.",
    ),
    PACKAGING: _Signs(
        folders="packaging debian rpm",
        names="setup.py manifest.in pkgbuild apkbuild snapcraft.yaml conanfile.py",
        endings="gemspec nuspec podspec ebuild wxs nsi",
    ),
    "Database migrations": _Signs(
        names="alembic.ini",
        pattern=r"/(?:migrations|db/migrate|db/migration|alembic)/.*\.(?:sql|py|rb|php|[jt]s|cs|go|exs)$",
    ),
    "Kubernetes": _Signs(
        names="chart.yaml kustomization.yaml kustomization.yml skaffold.yaml helmfile.yaml",
        pattern=r"/(?:k8s|kubernetes|helm|charts/[^/]+/templates)/.*\.(?:ya?ml|tpl)$",
    ),
    "Terraform": _Signs(names="terragrunt.hcl", endings="tf tfvars"),
    "Ansible": _Signs(names="ansible.cfg", pattern=r"/(?:ansible|playbooks|roles/[^/]+/tasks)/.*\.ya?ml$"),
    "GPU programming": _Signs(endings="cu cuh hip cl ptx metal glsl hlsl wgsl vert frag comp"),
    "Localization": _Signs(folders="locale locales i18n l10n translations", endings="po pot xlf xliff arb"),
    BENCHMARKING: _Signs(
        folders="bench benches benchmark benchmarks __benchmarks__",
        pattern=r"[_.]bench(?:mark)?\.\w+$|/bench(?:mark)?_[^/]+$",
    ),
    "Fuzzing": _Signs(folders="fuzz fuzzer fuzzers fuzzing oss-fuzz", pattern=r"_fuzz(?:er)?\.\w+$"),
    "API design": _Signs(endings="proto graphql thrift", pattern=r"/(?:openapi|swagger)\.(?:ya?ml|json)$"),
    "Android": _Signs(names="androidmanifest.xml"),
}


def _index(field: str) -> dict[str, list[str]]:
    skills: dict[str, list[str]] = defaultdict(list)
    for skill, signs in _SIGNS.items():
        for word in getattr(signs, field).split():
            skills[word].append(skill)
    return dict(skills)


_BY_FOLDER, _BY_NAME, _BY_ENDING = _index("folders"), _index("names"), _index("endings")
_PATTERNS = {skill: re.compile(signs.pattern) for skill, signs in _SIGNS.items() if signs.pattern}


@lru_cache(maxsize=50_000)
def skills_of(path: str) -> tuple[str, ...]:
    """Returns the skills that a path shows, usually none or one, and always in the same order."""
    *folders, name = path.lower().split("/")
    found = set(_BY_NAME.get(name, ()))
    if "." in name:
        found.update(_BY_ENDING.get(name.rpartition(".")[2], ()))
    for folder in folders:
        found.update(_BY_FOLDER.get(folder, ()))
    if found == {DOCUMENTATION}:
        # Writing a page called `docs/test_plan.md` is not testing.
        return (DOCUMENTATION,)
    rooted = "/" + path
    found.update(skill for skill, pattern in _PATTERNS.items() if pattern.search(rooted))
    if CI in found and name.endswith((".yml", ".yaml")):
        # Nor is a pipeline called `test_all.yml` a test.
        found.discard(TESTING)
    return tuple(skill for skill in _SIGNS if skill in found)


def is_build_file(path: str) -> bool:
    return not {BUILD, PACKAGING}.isdisjoint(skills_of(path))
