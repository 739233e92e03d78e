"""E-mail: one message (EML) or a mailbox (mbox). No address in one is stored."""

import hashlib
import mailbox
import re
from contextlib import closing
from email import message_from_bytes, policy
from email.errors import MessageError
from email.message import EmailMessage
from typing import Any

from indexer.decoding import encoding_of
from indexer.reading import limits
from indexer.reading.embargoes import embargo_in
from indexer.reading.entries import Rejected
from indexer.reading.files import File
from indexer.reading.formats import Items
from indexer.reading.items import Item
from indexer.reading.lines import unwrapped
from indexer.reading.markup import html_text

# A list's messages name their recipient only in the text, so every address goes.
_ADDRESS = re.compile(r"<?(?<![\w.+%'=-])[\w.+%'=-]{1,200}(?:@|%40|%2540)[\w-]+(?:\.[\w-]+)+>?")
# A link in a mailing identifies its recipient, and may sign them in.
_LINK = re.compile(r"(?:[<(\[] ?)?https?://[^\s>)\]]+(?: ?[>)\]])?")
_ABOUT_THE_RECIPIENT = re.compile(
    r"^[> *]*(?:to|cc|bcc):.*|^(?=.{0,400}$).*\bwas sent to\W*$"
    # A footer is short or speaks to the reader, unlike a report on unsubscribing.
    r"|^(?=.{0,60}$|(?=.{0,400}$).*\b(?:your?|click|here|reply|preferences)\b).*\bunsubscribe.*",
    re.IGNORECASE | re.MULTILINE,
)
_GREETING = re.compile(
    r"^[> *]*(?i:dear|hi|hello|hey|good (?:morning|afternoon|evening)),?"
    r"(?: [^\Wa-z\d][\w.'’-]*){1,4} ?(?:[,!:] *|\.? *$)",
    re.MULTILINE,
)
_OPENING = 600  # characters in which a greeting may name the recipient
_FORWARDED = re.compile(r"^(?:fwd?: *)+", re.IGNORECASE)
_UNWANTED = re.compile(r"(?:^|,)\s*(drafts?|spam|trash)\s*(?:,|$)", re.IGNORECASE)


def read(file: File) -> Items:
    if file.head.strip()[:2].encode(errors="replace") != file.first_bytes.strip()[:2]:
        raise file.error("a text editor has changed its encoding. Save it from the mail program")
    if not file.head.lstrip().startswith("From "):
        if file.path.stat().st_size > limits.MESSAGE_BYTES:
            raise file.too_large(limits.MESSAGE_BYTES)
        yield _read_message(file.path.read_bytes(), file.label)
        return
    with closing(mailbox.mbox(file.path, create=False)) as box:
        for number, key in enumerate(box.iterkeys(), 1):
            content = box.get_file(key).read(limits.MESSAGE_BYTES + 1)
            where = f"{file.label}, message {number}"
            if len(content) > limits.MESSAGE_BYTES:
                yield Rejected(where, f"it is over {limits.MESSAGE_BYTES // limits.MB} MB")
            else:
                yield _read_message(re.sub(rb"(?m)^>(>*From )", rb"\1", content), where)


def _read_message(content: bytes, where: str) -> Item | Rejected:
    try:
        return _item(message_from_bytes(content.lstrip(), policy=policy.default), where)
    except (MessageError, ValueError, LookupError, AttributeError, TypeError, RecursionError):
        return Rejected(where, "it is not a sound e-mail message")


def _item(message: EmailMessage, where: str) -> Item | Rejected:
    if not (message["from"] or message["subject"]):
        return Rejected(where, "it has neither a sender nor a subject")
    if message["x-unsent"] == "1" or _UNWANTED.search(message.get("x-gmail-labels", "")):
        return Rejected(where, "it is a draft, spam or in the bin")
    title = _FORWARDED.sub("", _without_addresses(message.get("subject", "")))
    text = _text(message.get_body(("html", "plain")))
    sender = next(iter(message["from"].addresses), None) if message["from"] else None
    item = Item(
        where,
        title=title,
        text=text,
        date=str(message.get("date", "")) or None,
        source=sender and (_without_addresses(sender.display_name) or sender.domain),
        embargo=embargo_in([title, *text.split("\n")]),
    )
    if identifier := message.get("message-id", "").strip():  # it may hold an address
        item.key = f"mail#{hashlib.sha256(identifier.encode(errors='replace')).hexdigest()[:32]}"
    if any(part.get_content_maintype() != "image" for part in message.iter_attachments()):
        item.warning = "its attachments were not read; save them, and name them as files"
    return item


def _text(part: Any) -> str:
    if part is None:
        return ""
    content = part.get_payload(decode=True)
    text = content.decode(encoding_of(content, part.get_content_charset()), "replace")
    text = html_text(text) if part.get_content_subtype() == "html" else unwrapped(text)
    text = _ABOUT_THE_RECIPIENT.sub("", _without_addresses(_LINK.sub("", text)))
    text = _GREETING.sub("", text[:_OPENING], count=1) + text[_OPENING:]
    return re.sub(r"\n{3,}", "\n\n", text)


def _without_addresses(text: str) -> str:
    return _ADDRESS.sub("", text).strip()
