"""The power, and perhaps its player, at the head of a run of orders."""

import re
from dataclasses import dataclass

from dipstats.ingest.provinces import key_of
from dipstats.ingest.zine.asides import without_asides
from dipstats.ingest.zine.prose import Prose
from dipstats.ingest.zine.words import Vocabulary

CIVIL_DISORDER = "CD"

_NAME = re.compile(r"(?:[-+] )?(?:the )?([^\W\d_]+)(?:[-/ ](hungary|hun|h)\b)?\d?\.?", re.I)
_NICKNAME = re.compile(r"-([^\W\d_]{3,})(?= ?[:(])")  # AUSTRIA-MORDOR
_BRACKET = re.compile(r" *(:?) *[(\[]((?:[^][()]|\([^()]*\)){0,200})[)\]]")
_PLAYER = re.compile(r"( *[-:,] +| {2,})([^:(]{3,60})(:|$)")
_LATER_SPEAKER = re.compile(
    r"(?:(?<=[ .;,])(?![A-Z][a-z]{2}[A-Z]{3})|(?<=[a-z])(?=[A-Z]{3}))"  # `+A EdiGER:`
    r"[^\W\d_]+(?:-H\w*)? ?(?:\([^()]{0,60}\) ?)?:"
)
_ADDRESSED = re.compile(r"(?:\bto|[-&/]|\band) *$", re.I)
_LISTENER = re.compile(r" ?(?:-|to) ?(\w+) ?:", re.I)
_LISTENERS = ("all", "world", "gm", "europe", "board", "everyone")
_PUNCTUATION = re.compile(r" *:| +-+ (?=\S)| *-+$|-- ?")
_DISORDER = re.compile(r"(?:in )?(?:c\.? ?d\.?|civil disorder|anarchy)", re.I)
_NOT_A_NAME = re.compile(r"anon\w*|unknown|somebody|gunboat|standby|dead|see \w+|no .*", re.I)
_PARTICLES = frozenset(("von", "van", "de", "der", "den", "del", "di", "da", "la", "le", "du"))


@dataclass(slots=True)
class Speaker:
    power: str
    rest: str
    labelled: bool  # by a colon or a full name, so that it cannot be the middle of an order
    player: str | None = None
    adjusts: int | None = None
    dashed: bool = False


class Speakers:
    def __init__(self, words: Vocabulary, prose: Prose) -> None:
        self._words, self._prose = words, prose

    def split(self, text: str) -> list[str]:
        """A line may hold several powers: `ENG: +A Edi GER: +A Mun`."""
        first, _, rest = text.partition(":")
        if ":" not in rest and (first.isalpha() or first == text):
            return [text.strip()]
        cuts = [0]
        for label in _LATER_SPEAKER.finditer(text):
            name = _NAME.match(label[0])
            before = text[max(cuts[-1], label.start() - 10) : label.start()]
            if (
                name
                and label[0][0].isupper()
                and self._power(name)
                and re.search(r"\w", before)
                and not _ADDRESSED.search(before)
            ):
                cuts.append(label.start())
        return [text[start:end].strip() for start, end in zip(cuts, [*cuts[1:], None], strict=True)]

    def opening(self, text: str) -> Speaker | None:
        name = _NAME.match(text)
        power = name and self._power(name)
        if not name or not power:
            return None
        rest = text[name.end() :]
        in_full = key_of(name[1]) == key_of(power)
        if in_full and (nickname := _NICKNAME.match(rest)):
            key = nickname[1].lower()
            if key in _LISTENERS or self._words.knows(key):
                return None
            rest = rest[nickname.end() :]
        if (listener := _LISTENER.match(rest)) and listener[1].lower() in self._words.nations:
            return None
        speaker = Speaker(power, rest, in_full)
        self._read_brackets(speaker)
        self._read_player(speaker)
        if punctuation := _PUNCTUATION.match(speaker.rest):
            speaker.labelled |= ":" in punctuation[0]
            speaker.dashed = "-" in punctuation[0]
            speaker.rest = speaker.rest[punctuation.end() :]
        speaker.rest = speaker.rest.strip()
        if speaker.labelled or (len(name[1]) > 2 and self._is_plainly_one(speaker)):
            return speaker
        return None

    def _is_plainly_one(self, speaker: Speaker) -> bool:
        """`ENG` with no colon may be the Channel."""
        rest = speaker.rest
        return bool(speaker.player) or (
            bool(re.match(r"[-+]?[af][ (]|army|fleet|has|nmr|build|remove|retreat", rest, re.I))
            and self._prose.names_a_unit(rest)
        )

    def _power(self, name: re.Match[str]) -> str | None:
        power = self._words.nations.get(name[1].lower())
        return None if name[2] and power != "Austria" else power

    def _read_brackets(self, speaker: Speaker) -> None:
        while bracket := _BRACKET.match(speaker.rest):
            inside = bracket[2].strip()
            if re.fullmatch(r"[-+] ?[0-9]{1,2}", inside):
                speaker.adjusts = int(inside.replace(" ", ""))
            elif _DISORDER.fullmatch(inside):
                speaker.player = CIVIL_DISORDER
            elif player := self.person(inside):
                speaker.player = player
            elif not speaker.rest[bracket.end() :].lstrip().startswith(":"):
                return  # a count, a verb or a note, which the grammar reads
            elif inside.isdigit():
                speaker.rest, speaker.labelled = speaker.rest.replace(":", " ", 1), True
                return
            speaker.labelled |= bool(bracket[1])
            speaker.rest = speaker.rest[bracket.end() :]

    def _read_player(self, speaker: Speaker) -> None:
        """A name without brackets, as in a roster: `ENG: Bill Shirley`."""
        match = _PLAYER.match(speaker.rest)
        if speaker.player or not match or match[2].isupper() or self._prose.names_a_unit(match[2]):
            return
        if self._prose.goes_on("", match[2]):  # orders with their spaces dropped
            return
        if _DISORDER.fullmatch(match[2].strip()):
            speaker.player = CIVIL_DISORDER
        elif (player := self.person(match[2])) and (match[3] or " " in player):
            speaker.player = player
        else:
            return
        speaker.labelled, speaker.rest = True, speaker.rest[match.end() :]

    def person(self, text: str) -> str | None:
        """The name at the start of `text`, without any address or remark after it."""
        name = re.split(r" -|[;(<\d]|,(?! *[SJ]n?r\b)|\S*@| {2,}| (?:for|replac\w+) ", text)[0]
        name = re.sub(r"^(?:standby|now)\b:? *", "", name.strip(" *"), flags=re.I)
        words = name.replace(",", "").split()
        is_name = (
            1 <= len(words) <= 5
            and all(re.fullmatch(r"[^\W\d_][\w.'-]*", word) for word in words)
            and all(word[0].isupper() or word in _PARTICLES for word in words)
            and (not name.endswith(".") or re.search(r"\b([SJ]n?r|[A-Z])\.$", name))
            and without_asides(name) == name
            and not _NOT_A_NAME.fullmatch(name)
            and not self._is_notation(name)
        )
        return " ".join(name.split()) if is_name else None

    def _is_notation(self, name: str) -> bool:
        # Mark Nelson and Tom Wales are people, though a word of each is a province.
        words = re.findall(r"[^\W\d_]+", name.lower())
        return (
            all(map(self._words.knows, words))
            or bool(re.match(r"(?:[af]|army|fleet) ", name, re.I) and self._prose.is_notation(name))
            or words[-1] in ("hold", "holds", "stands", "supports", "convoys")
            or bool(re.match(r"has\b|build|remove|retreat|disband", name, re.I))
        )
