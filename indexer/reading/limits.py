"""How much input is accepted. docs/indexing.md states each of these."""

MB = 1024 * 1024

TEXT_CHARACTERS = 1_000_000
TITLE_CHARACTERS = 5_000
NAME_CHARACTERS = 2_000  # a key, id, URL, source or byline
ROW_CHARACTERS = 8_000_000  # one row, line or item, with its markup and other columns
NESTING = 32  # lists and objects within one another in a row
ROW_VALUES = 100_000

PAGE_BYTES = 16 * MB  # a file that is one article
MESSAGE_BYTES = 64 * MB  # an e-mail with its attachments
DOCUMENT_BYTES = 256 * MB  # a feed, a JSON object or an export, which is parsed whole
DOWNLOAD_BYTES = 2048 * MB
DOWNLOAD_SECONDS = 3600
STALL_BYTES, STALL_SECONDS = 16 * 1024, 30  # a download that is slower is given up

ARCHIVE_DEPTH = 4
# A file may unpack to whichever of these is more. News compresses about four times.
UNPACKED_BYTES = 256 * MB
UNPACKED_RATIO = 100
