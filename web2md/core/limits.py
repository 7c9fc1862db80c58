"""Stated limits. docs/tools.md lists them for users."""

MIB = 1024 * 1024

MAX_URL_CHARS = 32_768
MAX_BATCH_URLS = 50
USUAL_CRAWL_PAGES = 100
MAX_CRAWL_PAGES = 2000
MAX_CRAWL_ADDRESSES = 20_000  # that a crawl holds to read later; as many again that it skipped
MAX_PAGE_BYTES = 40 * MIB
MAX_PICTURES = 6  # in one reply, where each costs a model up to 1,600 tokens
MAX_PICTURE_BYTES = (
    600_000  # for all of them: Claude Desktop refuses a result of 1 MB, and Base64 adds a third
)
MAX_UNSCALED_SIDE = 2000  # pixels; a model's API may refuse more
MAX_LINE_BYTES = 4 * MIB  # one JSON-RPC message

MAX_PDF_STREAM_BYTES = 128 * MIB  # one stream, unpacked
MAX_PDF_PAGES = 2000  # in one call, like the next; `#page=N` goes on from there
MAX_PDF_WORDS = 500_000
PDF_OPENING_SECONDS = 20.0  # to find its pages, which in a damaged file means searching all of it
MAX_PDF_OPERATORS = 3_000_000  # on one page, where forms that repeat each other can ask for any number
MAX_PDF_NESTING = 100  # of lists and dictionaries

# Office, OpenDocument and EPUB files.
MAX_UNPACKED_BYTES = 1024 * MIB  # of the parts that are read
MAX_PART_BYTES = 100 * MIB  # of a part that is held whole, which takes ten times that in memory
MAX_XML_DEPTH = 150
MAX_XML_ELEMENTS = 3_000_000  # in such a part: about what a real one of that size has
MAX_WORKBOOK_CELLS = 2_000_000  # that show something, in one call; `#page=N,row=M` goes on from there

# Chrome's own limits on a native message, in each direction.
MAX_FRAME_FROM_BROWSER = 64 * MIB
MAX_FRAME_TO_BROWSER = MIB
MAX_REQUEST_FRAME = 16 * MIB
MAX_HANDSHAKE_FRAME = 1024

HANDSHAKE_SECONDS = 3.0
PAGE_SECONDS = 15.0
CALL_SECONDS = 48.0  # clients give up at about 60

# The host sends these when the extension connects, so that they are stated here alone.
FOR_EXTENSION = {"pageMs": round(PAGE_SECONDS * 1000), "maxPageBytes": MAX_PAGE_BYTES}
