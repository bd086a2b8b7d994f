"""What the parts of the client share."""

from typing import Any

from domain.forges import Account
from ingest.options import ForgeAccess
from ingest.sources.forges.forge import Wait
from ingest.sources.forges.github import endpoints
from ingest.sources.forges.github.credentials import Credentials
from ingest.sources.forges.github.graphql import GraphQL, Node
from ingest.sources.forges.http import Server


class Session:
    def __init__(self, access: ForgeAccess, organization: str, wait: Wait | None) -> None:
        self.login, self.is_an_app = organization, bool(access.app_id)
        self.endpoints = endpoints.endpoints_of(access.url)
        self.server = Server(self.endpoints.api_url, wait)
        self.credentials = Credentials(access, organization, self.server, self.endpoints.rest_prefix)
        self.graph, self.state = GraphQL(self.server, self.credentials), self.server.state

    def get(self, path: str, **parameters: str | int) -> Any:
        """Returns the JSON at a path of the REST API."""
        url, authorization = self.endpoints.rest_prefix + path, f"Bearer {self.credentials.token()}"
        return self.server.patiently(
            lambda: self.server.send("GET", url, authorization, params=parameters)
        ).json()


def user_account(node: Node) -> Account:
    return Account(node["databaseId"], node["login"], node.get("name") or "")
