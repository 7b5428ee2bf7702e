"""Divides one game's lines into seasons, and each season's into what each power did."""

import re
from dataclasses import dataclass, field

from dipstats.errors import BadInput
from dipstats.ingest.mail import Line
from dipstats.ingest.zine.asides import without_asides
from dipstats.ingest.zine.headings import (
    ADJUSTMENTS,
    CENTRES,
    PRESS,
    RETREATS,
    Heading,
    split_heading,
    split_label,
)
from dipstats.ingest.zine.prose import Prose, has_open_bracket
from dipstats.ingest.zine.speakers import Speaker, Speakers
from dipstats.ingest.zine.words import Vocabulary

MOST_LINES, LONGEST_ENTRY = 200, 10_000  # for one power in one season

_DATELINE = re.compile(r"(?:GM|[\w .'&/]{1,30}(?: to |-| - )[\w .'&/,]{1,40}) ?(?:\([^()]*\))?:")
_UNKNOWN_SPEAKER = re.compile(r"([^\W\d_][\w -]{0,24}) ?(?:\([^()]*\) ?)?: *(.*)")
_UNOWNED = re.compile(r"(?:unowned|neutrals?|unoccupied)\b", re.I)
_MID_ORDER = re.compile(
    r"(?:[-$>]|supports|(?-i:[a-z]{2}[SC])|\( ?[sc] ?\)"
    r"|(?<![\w'])(?:[afsc]|sup\w*|by|to|army|fleet)"
    r"|(?<!via)(?<!by)(?<!army)(?<!fleet)(?<=[\w)]{2}) con(?:voys?)?)$",
    re.I,
)
_GOES_ON = re.compile(r"[-(\[,;&$*]|(?:[shc]|sup|supports?|convoys?|holds?|stands?)(?![\w'])", re.I)
PAGE_FURNITURE = re.compile(
    r"- ?\d+ ?-|\(?(?:page|p\.) ?\d+\)?|[(\[]?cont(?:inued|'?d)\b[^()]{0,30}\)?\.*"
    r"|\[\.\.\.\]|[\w #.,'/-]{1,50}\bpage \d+|page \d+\b[\w #.,'/-]{1,50}",
    re.I,
)
_NO_POWER = "gives orders, but is not a power. Zine text is read on the standard map"
_WRAPPED_WORDS = ("sc", "build", "retreat", "disband")  # and no labels
_RUN_TOGETHER = re.compile(r"[AF][A-Z][a-z]{2}[-SCH]")
_WORDS_ALONE = re.compile(r"[A-Za-z ]+|[A-Za-z :]+[!?]")
_SENTENCE_END = re.compile(r"(?<=[.!]) +(?=[A-Z])")


@dataclass(slots=True)
class Entry:
    """The lines that follow one power's name."""

    power: str | None  # None under a label such as `Retreats:`, where each order may name one
    part: str
    in_press: bool
    row: int
    lines: list[Line] = field(default_factory=list)
    player: str | None = None
    adjusts: int | None = None
    dashed: bool = False  # a dash followed the name
    bare: bool = False  # the name had no colon and no orders on its line, as in a headline
    text: str = ""  # of all its lines

    def add(self, line: Line) -> None:
        self.text = f"{self.text}\n{line.text}" if self.lines else line.text
        self.lines.append(line)


@dataclass(slots=True)
class Report:
    """One season line, and the entries under it."""

    heading: Heading
    entries: list[Entry] = field(default_factory=list)


class Layout:
    def __init__(self, words: Vocabulary) -> None:
        self.reports: list[Report] = []
        self.roster: list[Entry] = []  # before the first season line
        self.passed_over: list[Line] = []  # prose that has an order in it
        self.doubts: list[Line] = []  # notes on lines that may be headlines
        self.words = words
        self.prose = Prose(words)
        self.speakers = Speakers(words, self.prose)
        self.entry: Entry | None = None  # the one that the next line may add to
        self._part = ""
        self._part_after_blank = ""  # a label with orders on its own line covers one paragraph
        self._in_press = False
        self._adjoining = False  # nothing has come between the entry and this line

    @property
    def has_orders(self) -> bool:
        return any(entry.lines for report in self.reports for entry in report.entries)

    def shows_units(self, text: str) -> bool:
        speakers = filter(None, map(self.speakers.opening, self.speakers.split(text)))
        return self.prose.opens_with_an_order(text) or any(
            _RUN_TOGETHER.match(rest)
            or (self.prose.has_codes(rest) and self.prose.is_notation(rest))
            or (self.prose.names_a_unit(rest) and self.prose.is_notation(rest))
            for rest in (speaker.rest for speaker in speakers)
        )

    def take(self, row: int, text: str) -> None:
        if not text or PAGE_FURNITURE.fullmatch(text):
            self._adjoining, self._part = False, self._part_after_blank
            return
        if self.entry and has_open_bracket(self.entry.text) and self._may_close_bracket(text):
            speaker = self.speakers.opening(text)
            if not (speaker and speaker.labelled):
                self._extend(self.entry, Line(row, text))
                return
        last = self.reports[-1].heading if self.reports else None
        if not self.prose.opens_with_an_order(text) and (found := split_heading(text, row, last)):
            if self.entry and text.isupper() and not any(map(str.isdigit, text)):
                self._doubt(Line(row, text), "a season line")
            heading, text = found
            self.reports.append(Report(heading))
            self._open_part(heading.part, inline=False)
        for segment in self.speakers.split(text):
            self._take_segment(row, segment)

    def _may_close_bracket(self, text: str) -> bool:
        return self._adjoining or bool(re.match(r"[^(\[]*[)\]]", text))

    def rejoin(self) -> None:
        """What came between the entry and the next line is no part of the game."""
        self._adjoining = True

    def _doubt(self, line: Line, taken_for: str) -> None:
        note = f"'{line.text[:60]}' is read as {taken_for}: if it is a headline, take it out"
        self.doubts.append(Line(line.row, note))

    def _open_part(self, part: str, *, inline: bool) -> None:
        self.entry, self._in_press = None, part == PRESS
        if part != PRESS:
            self._part = part
            self._part_after_blank = self._part_after_blank if inline else part

    def _take_segment(self, row: int, text: str) -> None:
        entry = self.entry
        if (label := split_label(text)) and not self._is_within_entry(text, *label):
            self._open_part(label[0], inline=bool(label[1]))
            text, entry = label[1], None
        if not text:
            return
        line = Line(row, text)
        speaker = self.speakers.opening(text)
        if speaker and entry and self._names_a_helped_unit(entry, speaker, text):
            speaker = None
        if speaker:
            self._start(speaker, line)
        elif _UNOWNED.match(text):
            self.entry = None
        elif entry and self._continues(entry, text):
            self._extend(entry, line)
        else:
            self._take_stray(line)

    def _names_a_helped_unit(self, entry: Entry, speaker: Speaker, text: str) -> bool:
        """`A Bla S` on one line, and `Aus A Bul-Con` on the next."""
        if not entry.lines or speaker.player or ":" in text[: len(text) - len(speaker.rest)]:
            return False
        return bool(_MID_ORDER.search(without_asides(entry.text[-40:]).rstrip())) or (
            not speaker.labelled and self.prose.awaits_a_unit(entry.lines[-1].text)
        )

    def _is_within_entry(self, text: str, part: str, rest: str) -> bool:
        """`Builds: A Vie` under Austria's orders is Austria's."""
        entry = self.entry
        if not entry or not self._adjoining or part == PRESS:
            return False
        if not rest:
            return (
                ":" not in text
                and bool(entry.lines)
                and (entry.text.endswith((",", ";")) or text.lower() in _WRAPPED_WORDS)
            )
        if part == RETREATS and len(self.reports[-1].entries if self.reports else ()) > 1:
            return entry.part == RETREATS or not entry.lines  # else it is the whole board's
        return part != ADJUSTMENTS and not self.speakers.opening(rest)

    def _start(self, speaker: Speaker, line: Line) -> None:
        rest = speaker.rest
        if rest and not self.prose.is_notation(rest) and not self.prose.goes_on("", rest):
            self.entry = None
            if not self._in_press and self._is_list_of_orders(speaker.rest):
                raise BadInput(f"cannot read '{speaker.rest[:40]}' as orders", line.row)
            if ":" in line.text and not self._in_press and not self._has_spoken(speaker.power):
                self.passed_over.append(line)  # it stands where the power's orders should
            self.pass_over(line)
            return
        bare = bool(_WORDS_ALONE.fullmatch(line.text)) and not self.prose.names_a_unit(rest)
        above = self.entry
        stands_out = above and above.lines and (not above.bare or above.text.endswith(","))
        if bare and stands_out and not speaker.player and without_asides(rest) == rest:
            self._doubt(line, "the next power")
        entry = self._new_entry(speaker.power, line.row)
        entry.bare = bare
        entry.player, entry.adjusts, entry.dashed = speaker.player, speaker.adjusts, speaker.dashed
        if speaker.rest:
            self._extend(entry, Line(line.row, speaker.rest))

    def _has_spoken(self, power: str) -> bool:
        return not self.reports or any(e.power == power for e in self.reports[-1].entries)

    def _is_list_of_orders(self, text: str) -> bool:
        _, *later = re.split(r"[,;]", text)
        return any(self.prose.opens_with_an_order(piece) for piece in later)

    def _new_entry(self, power: str | None, row: int) -> Entry:
        self.entry, self._adjoining = Entry(power, self._part, self._in_press, row), True
        (self.reports[-1].entries if self.reports else self.roster).append(self.entry)
        return self.entry

    def _continues(self, entry: Entry, text: str) -> bool:
        prose = self.prose
        if prose.opens_with_an_order(text):
            return True
        label = _UNKNOWN_SPEAKER.match(text)
        if (label and not prose.is_notation(label[1])) or not re.search(r"[\w(*]|^->?$", text):
            return False
        if not entry.lines:
            return prose.is_notation(text) and (
                entry.part == CENTRES or not prose.is_one_place(text)
            )
        if self._adjoining and ":" not in text and self._is_list_of_orders(text):
            return True
        last = entry.lines[-1].text
        if prose.is_one_place(text):  # or a headline of one word
            halves = f"{last.split()[-1].rpartition('-')[2]} {text}"  # St Petersburg
            return entry.part == CENTRES or prose.is_left_open(last) or prose.is_one_place(halves)
        if prose.goes_on(last, text):
            return True
        if _DATELINE.match(text):
            return False
        # What remains is a list of centres, orders without A or F, a faulty order, or prose.
        if self._adjoining or prose.is_left_open(last):
            return bool(_GOES_ON.match(text)) or (prose.is_notation(text) and prose.is_terse(text))
        return prose.is_notation(text) and prose.names_a_unit(text)

    def _extend(self, entry: Entry, line: Line) -> None:
        has_stops = ". " in line.text or "! " in line.text
        first, *sentences = _SENTENCE_END.split(line.text) if has_stops else [line.text]
        for at, sentence in enumerate(sentences):
            remark = " ".join(sentences[at:])
            if (
                self.prose.is_plain_prose(sentence)
                and not has_open_bracket(f"{entry.text} {first}")
                and not self.prose.holds_an_order(remark)
            ):
                break
            first += f" {sentence}"
        entry.add(Line(line.row, first))
        self._adjoining = True
        if len(entry.lines) > MOST_LINES or len(entry.text) > LONGEST_ENTRY:
            limit = f"{MOST_LINES} lines or {LONGEST_ENTRY:,} characters"
            raise BadInput(f"one power's orders run to more than {limit}", entry.row)

    def _take_stray(self, line: Line) -> None:
        """A line that belongs to no power."""
        prose, text = self.prose, line.text
        adjoined, self._adjoining = self._adjoining, False
        if _DATELINE.match(text) and not prose.opens_with_an_order(text):
            self.entry, self._in_press = None, True
        elif (label := _UNKNOWN_SPEAKER.match(text)) and prose.opens_with_an_order(label[2]):
            if not self._in_press:
                raise BadInput(f"'{label[1].strip()}' {_NO_POWER}", line.row)
        elif prose.is_notation(text) and prose.names_a_unit(text):
            self._extend(self._new_entry(None, line.row), line)
            return
        elif not self._in_press and self._is_list_of_orders(text) and self.entry:
            self._extend(self.entry, line)
            return
        elif self.entry and self.entry.lines and not self._in_press and ":" not in text:
            # It may be the damaged end of the orders above.
            is_wanted = adjoined and self.entry.text.endswith((",", ";"))
            if is_wanted or prose.has_codes(text):
                self.passed_over.append(line)
        self.pass_over(line)

    def pass_over(self, line: Line) -> None:
        if self.prose.holds_an_order(line.text):
            self.passed_over.append(line)
