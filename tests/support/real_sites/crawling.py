"""A crawl as an agent runs it."""


def crawl_to_the_end(chain, root, **arguments):
    """The last reply of `agent_crawl`, called again for as long as it says so."""
    while "Still running" in (reply := chain.mcp.call("agent_crawl", url=root, **arguments).text):
        pass
    return reply
