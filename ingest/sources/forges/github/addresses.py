"""The addresses that GitHub confirms as its members' own."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from ingest.sources.forges.forge import RefusalError
from ingest.sources.forges.github import queries
from ingest.sources.forges.github.graphql import Node, UnknownFieldError, nodes_of
from ingest.sources.forges.github.page_sizes import Query
from ingest.sources.forges.github.session import Session


def confirmed_addresses(session: Session) -> dict[int, set[str]]:
    """Returns each account's addresses."""
    addresses: dict[int, set[str]] = defaultdict(set)
    for user, own in _users_with_addresses(session):
        addresses[user["databaseId"]] |= {each for each in own if each and "@" in each}
    return addresses


def enterprise_of(session: Session) -> str | None:
    """Returns the id of the organization's enterprise, if the token's user owns that and may read it."""
    with suppress(RefusalError, UnknownFieldError):
        viewer = session.graph.query(queries.ENTERPRISES, login=session.login).data["viewer"] or {}
        for enterprise in nodes_of(viewer.get("enterprises")):
            logins = [each["login"].casefold() for each in nodes_of(enterprise["organizations"])]
            if session.login.casefold() in logins:
                return str(enterprise["id"])
    return None


def _users_with_addresses(session: Session) -> Iterator[tuple[Node, Sequence[str | None]]]:
    for user in _nodes(session, queries.VERIFIED_ADDRESSES, queries.MEMBERS_PATH, login=session.login):
        yield user, user["organizationVerifiedDomainEmails"]
    # A profile can show only a verified address, except on an Enterprise Server, which verifies none.
    if not session.endpoints.is_enterprise_server:
        for user in _nodes(session, queries.PUBLIC_ADDRESSES, queries.MEMBERS_PATH, login=session.login):
            yield user, [user["email"]]
    for identity in _signed_on(session):
        saml, scim = identity["samlIdentity"] or {}, identity["scimIdentity"] or {}
        emails = [each["value"] for source in (saml, scim) for each in source.get("emails") or ()]
        if identity["user"]:
            yield identity["user"], [saml.get("nameId"), *emails]


def _signed_on(session: Session) -> list[Node]:
    """An enterprise's single sign-on takes the place of its organizations' own."""
    path = ("organization", "samlIdentityProvider", "externalIdentities")
    identities = _nodes(session, queries.SINGLE_SIGN_ON, path, login=session.login)
    if not identities and (enterprise := enterprise_of(session)):
        for provider, query in queries.ENTERPRISE_SIGN_ON.items():
            identities += _nodes(
                session, query, ("node", "ownerInfo", provider, "externalIdentities"), id=enterprise
            )
    return identities


def _nodes(session: Session, query: Query, path: Sequence[str], **variables: str) -> list[Node]:
    """Which of these queries work depends on the plan, the edition and the token."""
    try:
        return session.graph.nodes(query, path, **variables)
    except (RefusalError, UnknownFieldError):
        return []
