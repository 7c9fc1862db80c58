"""A plugin that leaves out every test that needs Chromium: python -m pytest -p tests.setup.without_browser"""


def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[item for item in items if "chromium" in item.fixturenames])
    items[:] = [item for item in items if "chromium" not in item.fixturenames]
