"""What Jira and Confluence share."""

from .site import Address


def is_cloud(address: Address) -> bool:
    return address.is_on("atlassian.net", "jira.com")
