"""Takes the Markdown and HTML of a scan off a line, keeping what the zine's typography meant."""

import html
import re

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212\u2192\u21d2\xad", "-")
    | dict.fromkeys("\u2018\u2019`", "'")
    | dict.fromkeys('\u201c\u201d"\ufeff\u200b\xb9\xb2\xb3', "")
    | dict.fromkeys("\xa0\u2009\u202f|", " ")
)
_STRUCK_OUT = re.compile(r"~~[^~]{0,40}~~|<(s|del|strike|sup)>[^<]{0,40}</\1>", re.I)
_UNDERLINED = re.compile(r"<u>([^<]{1,300})</u>", re.I)
_TAG = re.compile(r"</?(?:[biup]|em|strong|br|li|ul|h\d)\s?/?>", re.I)
_ITALIC = re.compile(r"(?<![\w)\\*])\*([^\s*](?:[^*]{0,200}[^\s*\\])?)\*(?![\w-])")
_LEADER = re.compile(r"^(?:[\s>]*(?:#+|[*\u2022\xb7]|\d\d?[.)])\s+|[\s>]+|#{2,})")
_NOT_PLAIN = re.compile(r"[^A-Za-z0-9,.;:()+/!?'= -]")


def plain(line: str) -> str:
    if not line or (line[0].isalpha() and "  " not in line and not _NOT_PLAIN.search(line)):
        return line.rstrip()
    text = html.unescape(line).translate(_TYPOGRAPHY).replace("**", "")
    text = _UNDERLINED.sub(_underlining, _STRUCK_OUT.sub(" ", text))
    text = _ITALIC.sub(r"\1", _TAG.sub("", text))
    text = text.replace("\\", "").replace("_", " ").replace("\t", "  ")
    return re.sub(r"\s{3,}", "  ", _LEADER.sub("", text)).strip()


def _underlining(match: re.Match[str]) -> str:
    """An underlined order failed. Anything else is underlined for show."""
    words = match[1]
    if not re.match(r"[AF][ (]", words, re.I) and not match.string.endswith("-", 0, match.start()):
        return words
    return re.sub(r"(?<=[^,;. ])(?=[,;]|[. ]*$)", " (underlined)", words)
