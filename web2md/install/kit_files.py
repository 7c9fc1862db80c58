"""The texts of the administrator's kit: the update XML, the policies and the instructions."""

from __future__ import annotations

import plistlib
from xml.sax.saxutils import quoteattr

from .. import HOST_NAME, VERSION
from ..core.jsonbytes import dump_indented

CRX_NAME = "extension.crx"
UPDATE_NAME = "update.xml"
_REGISTRY_VENDORS = (r"Google\Chrome", "Chromium", r"Microsoft\Edge", r"BraveSoftware\Brave", "Vivaldi")
# A list's entries are values named by any number. "1" would overwrite one that the company has.
_REGISTRY_ENTRY = "12315"


def deployment_files(extension_id: str, base_url: str) -> dict[str, bytes]:
    policies = {
        "ExtensionInstallForcelist": [f"{extension_id};{base_url}{UPDATE_NAME}"],
        "NativeMessagingAllowlist": [HOST_NAME],
    }
    return {
        UPDATE_NAME: _update_xml(extension_id, base_url).encode(),
        "policy.json": dump_indented(policies),
        "policy.plist": plistlib.dumps(policies),
        "policy.reg": _registry_script(policies).encode("utf-16"),
    }


def _update_xml(extension_id: str, base_url: str) -> str:
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<gupdate xmlns="http://www.google.com/update2/response" protocol="2.0">
  <app appid="{extension_id}">
    <updatecheck codebase={quoteattr(base_url + CRX_NAME)} version="{VERSION}"/>
  </app>
</gupdate>
"""


def _registry_script(policies: dict[str, list[str]]) -> str:
    """No value needs escaping: the URL is percent-encoded."""
    sections = [
        f'[HKEY_LOCAL_MACHINE\\Software\\Policies\\{vendor}\\{name}]\r\n"{_REGISTRY_ENTRY}"="{value}"\r\n'
        for vendor in _REGISTRY_VENDORS
        for name, (value,) in policies.items()
    ]
    return "\r\n".join(["Windows Registry Editor Version 5.00\r\n", *sections])


def instructions(extension_id: str, base_url: str, packing: str, installer: str) -> str:
    return f"""Deploying Web2MD Bridge {VERSION} by policy

Extension id: {extension_id}

1. Pack. --admin-kit does this itself when it finds a browser. Otherwise run

     {packing}

   and then --admin-kit again, which fills in the id everywhere.
   extension.pem is the signing key, and decides the id. Keep it, and never publish it.

2. Publish {CRX_NAME} and {UPDATE_NAME}, and nothing else, where browsers can read them with no login:

     {base_url}

   For another place, run --admin-kit again with --kit-url URL.

3. Install the native host on each computer, as an administrator, allowing this id:

     {installer} --system {extension_id}

4. Apply the policy. If you already set these two lists, add our entries to yours instead.

   Windows  reg import policy.reg
   macOS    Deploy policy.plist by MDM, for the domain com.google.Chrome (or com.microsoft.Edge,
            com.brave.Browser, org.chromium.Chromium).
   Linux    Copy policy.json, as web2md-bridge.json, to /etc/opt/chrome/policies/managed/
            (or the same under /etc/chromium, /etc/opt/edge, /etc/brave).

   On Windows and macOS, browsers force-install from outside their store only on a managed computer
   (joined to a domain, under MDM, or in Chrome Enterprise Core). Check at chrome://policy.

5. Each user adds the server to their MCP client, with the command that step 3 prints.

To upgrade, run the new version's --admin-kit on this folder, and repeat steps 2 and 3.
"""
