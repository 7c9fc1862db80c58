"""Other people's documentation sites, built or found on this machine and served on loopback."""

from tests.support.real_sites import debian, generated

STATIC_SITES = {
    "python": debian.python_library,
    "debian-reference": debian.reference,
    "debian-faq": debian.faq,
    "maint-guide": debian.maintainers_guide,
    "material": generated.material,
    "material-instant": generated.material_instant,
    "docsify": generated.docsify,
}
"""Each is served at http://NAME.test/."""
