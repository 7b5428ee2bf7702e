"""The plain lines of a mail or a mailbox, without encoding or quoting."""

import email
import email.policy
import re
from collections.abc import Iterator
from typing import NamedTuple

from dipstats.errors import BadInput

LONGEST_LINE = 10_000
LOOKED_AT = 300_000  # characters, to tell a judge's mail from a large sheet

_MAILBOX_SEPARATOR = re.compile(r"^(?=From \S+ +\w{3} \w{3} )", re.MULTILINE)
_HEADER = re.compile(r"From |[\w-]+: ")
_ENCODED = re.compile(r"^content-transfer-encoding: *(quoted-printable|base64)", re.I | re.M)
_QUOTING = re.compile(r"^(?: {0,4}(?:[A-Za-z]{1,4}>|[>|]))+ ?")


class Line(NamedTuple):
    row: int
    text: str


def numbered_lines(text: str, first_row: int = 1) -> list[Line]:
    """The lines of any text. One of absurd length is refused before a pattern runs on it."""
    return [*map(Line._make, enumerate(_split(text, first_row), first_row))]


def _split(text: str, first_row: int) -> list[str]:
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    if len(longest := max(lines, key=len)) > LONGEST_LINE:
        row = first_row + lines.index(longest)
        raise BadInput(f"this line has more than {LONGEST_LINE:,} characters", row)
    return lines


def plain_text(text: str) -> str:
    """Text in which to look for a phrase: decoded if need be, but with its quoting."""
    return "\n".join(_decoded(mail) for _, mail in _mails(text)) if _ENCODED.search(text) else text


def mail_lines(text: str) -> list[Line]:
    """Every line of every mail. In an encoded mail, rows count from the top of that mail."""
    lines: list[Line] = []
    for row, mail in _mails(text):
        body = _decoded(mail).replace("\xa0", " ")
        texts = _split(body, row)
        if body.count(">") > body.count(" -> ") or "|" in body or "\t" in body:
            texts = [_QUOTING.sub("", line).expandtabs() for line in texts]
        lines += map(Line._make, enumerate(map(str.rstrip, texts), row))
    return lines


def _mails(text: str) -> Iterator[tuple[int, str]]:
    row = 1
    for mail in _MAILBOX_SEPARATOR.split(text):
        yield row, mail
        row += mail.count("\n")


def _decoded(mail: str) -> str:
    if not (_HEADER.match(mail) and _ENCODED.search(mail)):
        return mail
    message = email.message_from_bytes(mail.encode(errors="replace"), policy=email.policy.compat32)
    texts = []
    for part in message.walk():
        body = part.get_payload(decode=True)
        if part.get_content_type() == "text/plain" and isinstance(body, bytes):
            texts.append(_as_text(body))
    return "\n".join(texts)


def _as_text(body: bytes) -> str:
    # The declared character set is not used: old mailers often named the wrong one.
    try:
        return body.decode()
    except UnicodeDecodeError:
        return body.decode("cp1252", errors="replace")


def sections(lines: list[Line], heading: re.Pattern[str]) -> list[list[Line]]:
    """The runs of lines from each heading to the next."""
    found: list[list[Line]] = []
    for line in lines:
        if heading.match(line.text):
            found.append([])
        if found:
            found[-1].append(line)
    return found


def joined(lines: list[Line]) -> str:
    return "".join(f"{line.text}\n" for line in lines)
