"""Django's admin: a filtered list with ticks and crosses, a list in pages, and a filled form."""

from tests.bench.applications.server import PASSWORD, View, python_with

_SEED = f"""
from django.contrib.auth.models import User
User.objects.create_superuser("ann", "ann@orchard.test", "{PASSWORD}", first_name="Annabel")
User.objects.bulk_create(
    User(username=f"picker{{n:03}}", email=f"p{{n}}@orchard.test", is_staff=n == 1) for n in range(130)
)
"""


def start(server):
    python = python_with("Django==5.2.20")
    server.call(python, "-m", "django", "startproject", "orchard", ".")
    settings = (server.folder / "orchard/settings.py").read_text("utf-8")
    server.write("orchard/settings.py", f"{settings}\nALLOWED_HOSTS = ['django.test', '127.0.0.1']\n")
    server.call(python, "manage.py", "migrate")
    server.call(python, "manage.py", "shell", "--command", _SEED)
    server.start(python, "manage.py", "runserver", "--noreload", f"127.0.0.1:{server.port}")
    server.submit("/admin/login/", username="ann", password=PASSWORD, next="/admin/")
    users = "/admin/auth/user/"
    rows = [f"picker{n:03}" for n in range(99)]
    return [
        View(
            "search",
            f"{users}?q=picker00",
            ["10 results", "p0@orchard.test", "False", "p1@orchard.test", "True"],
        ),
        View("list", users, [*rows, "?p=2"]),
        View(
            "form", f"{users}1/change/", ["Username", "ann", "Annabel", "ann@orchard.test", "[x]", "Active"]
        ),
    ]
