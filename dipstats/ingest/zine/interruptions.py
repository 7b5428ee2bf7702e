"""Finds a headline that has landed among one power's orders.

Such a line cannot be judged alone: `BELGIUM` may finish `A Pic-`, and `TURKEY HOLDS` opens like a
power's orders. So the lines on either side are read together, with it and without it.
"""

import re
from collections.abc import Iterator

from dipstats.ingest.mail import Line
from dipstats.ingest.zine.asides import without_asides
from dipstats.ingest.zine.grammar import Parse, Unreadable, parse
from dipstats.ingest.zine.headings import split_heading, split_label
from dipstats.ingest.zine.layout import PAGE_FURNITURE, Layout
from dipstats.ingest.zine.notes import read_note
from dipstats.ingest.zine.prose import before_open_bracket, has_open_bracket
from dipstats.ingest.zine.statement import without_slashes
from dipstats.ingest.zine.words import clauses

_MOST_LINES = 12  # of one interruption, with its blank lines
_LONG_WORD = re.compile(r"[^\W\d_]{4,}")
_WORD = re.compile(r"[^\W\d_]{3,}")
_BRACKETED = re.compile(r"[()\[\]]")
_PUNCTUATED = re.compile(r"[,;+=\d]")
_BETWEEN_ORDERS = ("owner", "kind", "unit", "flag", "mode", "owns", "waive")
_IN_A_LIST = ("centre", "home", "gain", "loss", "count")


class Interruptions:
    def __init__(self, layout: Layout, notes: list[Line]) -> None:
        self._layout, self._notes = layout, notes
        self._words, self._prose = layout.words, layout.prose

    def left_out_of(self, lines: list[Line]) -> Iterator[Line]:
        """The other lines. The layout must take each before the next is asked for."""
        at = 0
        while at < len(lines):
            length = self._length(lines, at) if self._layout.entry else 0
            if length:
                said = " ".join(filter(None, (line.text for line in lines[at : at + length])))
                note = f"'{said[:60]}' interrupts a power's orders, and is passed over"
                self._notes.append(Line(lines[at].row, note))
                self._layout.rejoin()
            else:
                yield lines[at]
            at += length or 1

    def _length(self, lines: list[Line], start: int) -> int:
        """In lines, of the interruption that starts here, if one does."""
        entry = self._layout.entry
        if not (entry and entry.lines and self._may_interrupt(lines[start].text)):
            return 0
        if lines[start].row - entry.lines[-1].row > _MOST_LINES:
            return 0
        ahead = [line.text for line in lines[start : start + _MOST_LINES]]
        before = entry.text[clauses(entry.text)[-2:][0][0] :]
        for end, after in enumerate([*ahead[1:], ""], 1):
            if end < len(ahead) and (not after or PAGE_FURNITURE.fullmatch(after)):
                continue
            headlines = [
                text for text in ahead[:end] if text and not PAGE_FURNITURE.fullmatch(text)
            ]
            if has_open_bracket(entry.text):
                if not self._may_interrupt(after):
                    return end * all(self._stands_out(text, entry.text) for text in headlines)
            elif self._interrupts(before, headlines, after):
                return end
            elif not self._may_interrupt(after):
                break
        if self._prose.is_one_place(ahead[0]) and not self._prose.is_left_open(
            entry.lines[-1].text
        ):
            return 0  # the layout sees that for itself
        return int(self._trails(before, ahead[0]))

    def _may_interrupt(self, text: str) -> bool:
        prose = self._prose
        if _BRACKETED.search(text) or not _WORD.search(text) or prose.names_a_unit(text):
            return False
        if ":" in text and not text.endswith(("?", "!")):
            return False
        if _PUNCTUATED.search(text) and (":" in text or not prose.is_plain_prose(text)):
            return False
        if prose.holds_an_order(text) or (prose.has_codes(text) and prose.is_notation(text)):
            return False
        # A unit may have lost its space, `GERMANY FBEL hold`, but "from" is no fleet in Rome.
        parsed = None if " from " in text.lower() else self._read(text)
        return not parsed or all(t.part != "kind" for _, tokens in parsed.clauses for t in tokens)

    def _interrupts(self, before: str, headlines: list[str], after: str) -> bool:
        speaker = self._layout.speakers.opening(after)
        if not after or (speaker and speaker.labelled) or split_heading(after, 0, None):
            return False
        is_short = not any(map(_LONG_WORD.search, headlines))
        if is_short and _LONG_WORD.search(after) and self._may_interrupt(after):
            return False  # the headline is more likely the line after
        without = self._read(before, after) if without_asides(after).strip() else None
        if not without:
            return False
        inside = self._is_inside_an_order(without, len(before))
        if not inside and any(self._divides(text, before) for text in headlines):
            return False
        whole, said = self._read(before, *headlines, after), " ".join(headlines)
        if not whole or self._layout.speakers.opening(said):
            return True
        in_a_list = before.endswith((",", ":")) and after.partition(",")[0].islower()
        is_one_code = said.isupper() and self._prose.is_one_place(said)
        if (in_a_list and is_one_code) or self._is_in_another_style(said, f"{before} {after}"):
            return without.cost <= whole.cost
        return (is_one_code or (inside and said.isupper())) and without.cost < whole.cost

    def _trails(self, before: str, text: str) -> bool:
        """Whether a headline after the last order would pass for one more, or for a centre."""
        if not self._is_in_another_style(text, before) or self._divides(text, ""):
            return False
        without, whole = self._read(before, ended=True), self._read(before, text, ended=True)
        return bool(without and whole and without.cost < whole.cost)

    def _read(self, *lines: str, ended: bool = False) -> Parse | None:
        text = without_slashes(without_asides(before_open_bracket("\n".join(lines))))
        try:
            return parse(text, self._words, may_go_on=not ended)
        except Unreadable:
            return None

    def _is_inside_an_order(self, parsed: Parse, gap: int) -> bool:
        earlier = ""
        for offset, tokens in parsed.clauses:
            for part, value, start, end in tokens:
                if offset + end <= gap:
                    earlier = part
                elif offset + start < gap or earlier in ("kind", "owner"):
                    return True
                elif part == "note":  # or the name of the next power's player
                    note = read_note(str(value), self._words)
                    return bool(note.marks or note.missing or note.retreats)
                elif part != "skip":
                    return part not in (*_BETWEEN_ORDERS, *_IN_A_LIST)
        return False

    def _divides(self, text: str, before: str) -> bool:
        """Whether it may be a season, a label, a dateline or a power, and so end these orders."""
        if speaker := self._layout.speakers.opening(text):
            is_headline = speaker.rest and without_asides(speaker.rest) == speaker.rest
            exclaims = text.isupper() and ("," in text or text.endswith(("!", "?")))
            return not (is_headline and (exclaims or before.endswith((",", ";", ":"))))
        last = self._layout.reports[-1].heading if self._layout.reports else None
        return ":" in text or bool(split_label(text) or split_heading(text, 0, last))

    def _is_in_another_style(self, text: str, orders: str) -> bool:
        """Capitals and provinces in full, where the orders have only codes."""
        return text.isupper() and self._spells_out(text) and not self._spells_out(orders)

    def _spells_out(self, text: str) -> bool:
        names = self._words.gazetteer.name_words
        return any(word in names for word in _LONG_WORD.findall(text.lower()))

    def _stands_out(self, text: str, orders: str) -> bool:
        """A bracket may hold any words, so in one a headline shows only by its capitals."""
        if orders.isupper() and self._prose.is_notation(text):
            return False
        return text.isupper() or (text.istitle() and text.count(" ") > 1)
