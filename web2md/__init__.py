"""Web2MD Bridge: any page that the user can see, as Markdown."""

VERSION = "0.2.0"
HOST_NAME = "com.web2md.bridge"
SERVER_NAME = "web2md-agent"
EXTENSION_ID = "ffdmdnoapbknbmfncckngcbgbnkobnph"  # follows from the key in extension/manifest.json
