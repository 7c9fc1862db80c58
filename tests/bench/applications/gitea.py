"""Gitea, with a private repository: an issue, a reviewed pull request, a commit and a long file."""

import base64
import functools
import json

from tests.bench.applications.server import PASSWORD, View, from_conda_forge

_SETTINGS = """RUN_USER = {user}
WORK_PATH = {folder}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = {origin}/
LOCAL_ROOT_URL = http://127.0.0.1:{port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
DISABLE_GIT_HOOKS = true
[cron.update_checker]
ENABLED = false
"""
OLD = "".join(f"def price_{n}(kilos):\n    return kilos * {n}\n\n\n" for n in range(300))
NEW = OLD.replace("kilos * 7\n", "round(kilos * 7, 2)\n").replace("kilos * 280\n", "max(kilos, 1) * 280\n")
DIFF = [
    "```diff",
    "-    return kilos * 7\n+    return round(kilos * 7, 2)",
    "+    return max(kilos, 1) * 280",
]
ISSUE = "Totals are a cent off.\n\n- [x] Reproduce\n- [ ] Fix\n\n```python\nif total:\n    pay(total)\n```"


def launch(server):
    """An empty Gitea with two users, of whom ann is signed in."""
    gitea = [from_conda_forge("gitea", "gitea=1.25.5"), "--config", server.folder / "app.ini"]
    server.write("app.ini", _SETTINGS.format(**vars(server)))
    server.call(*gitea, "migrate")
    for name in ("ann", "bob"):
        account = ["--username", name, "--password", PASSWORD, "--email", f"{name}@orchard.test"]
        server.call(*gitea, "admin", "user", "create", *account, "--admin", "--must-change-password=false")
    server.start(*gitea, "web")
    server.submit("/user/login", user_name="ann", password=PASSWORD)


def call_api(server, path, user="ann", method=None, **data):
    key = base64.b64encode(f"{user}:{PASSWORD}".encode()).decode()
    return json.loads(server.send(f"/api/v1{path}", data, method, Authorization=f"Basic {key}") or "{}")


def encoded(text):
    return base64.b64encode(text.encode()).decode()


def start(server):
    launch(server)
    commit = _seed(server)
    comments = [f"Seen on till {n}." for n in range(12)]
    review = ["prices.py", "Why two places?", "Cents."]
    checks = ["ci/test 2 of 90: **failure**", "ci/lint In 4 s: **success**"]
    return [
        View(
            "issue",
            "/ann/shop/issues/1",
            [
                "Open",
                "rounding",
                "Spring",
                "bob",
                "- [x] Reproduce",
                "- [ ] Fix",
                "    pay(total)",
                *comments,
            ],
        ),
        View(
            "pull",
            "/ann/shop/pulls/2",
            ["round into main", "Fixes", *checks, *DIFF, "requested changes", "Needs a test.", *review],
        ),
        View("files", "/ann/shop/pulls/2/files", [*DIFF, *review]),
        View("commit", f"/ann/shop/commit/{commit}", ["Round prices", "Tills drop the third place.", *DIFF]),
        View("source", "/ann/shop/src/branch/main/prices.py", [OLD.strip()]),
    ]


def _seed(server):
    api = functools.partial(call_api, server)
    repo, file = "/repos/ann/shop", "/repos/ann/shop/contents/prices.py"
    api("/user/repos", name="shop", private=True, auto_init=True, default_branch="main")
    api(f"{repo}/collaborators/bob", method="PUT", permission="write")
    blob = api(file, content=encoded(OLD), message="Add prices")["content"]["sha"]
    message = "Round prices\n\nTills drop the third place."
    change = api(file, method="PUT", content=encoded(NEW), sha=blob, new_branch="round", message=message)
    commit = change["commit"]["sha"]
    fields = {
        "labels": [api(f"{repo}/labels", name="rounding", color="#aa0000")["id"]],
        "milestone": api(f"{repo}/milestones", title="Spring")["id"],
        "assignees": ["bob"],
    }
    api(f"{repo}/issues", title="Totals are off", body=ISSUE, **fields)
    for n in range(12):
        api(f"{repo}/issues/1/comments", ("bob", "ann")[n % 2], body=f"Seen on till {n}.")
    api(f"{repo}/pulls", title="Round prices", body="Fixes #1", head="round", base="main", **fields)
    for context, state, text in (("ci/test", "failure", "2 of 90"), ("ci/lint", "success", "In 4 s")):
        api(f"{repo}/statuses/{commit}", context=context, state=state, description=text)
    for user, event, body, remark in (
        ("bob", "REQUEST_CHANGES", "Needs a test.", "Why two places?"),
        ("ann", "COMMENT", "", "Cents."),
    ):
        comments = [{"path": "prices.py", "new_position": 30, "body": remark}]
        api(f"{repo}/pulls/2/reviews", user, event=event, body=body, comments=comments)
    return commit
