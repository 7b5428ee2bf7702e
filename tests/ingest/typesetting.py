"""Random games, and games set in type as zines and judges would print them."""

import textwrap
from dataclasses import dataclass
from random import Random

from dipstats.engine.adjustments import allowance, build_sites
from dipstats.engine.board import standard
from dipstats.engine.orders import PARSED
from dipstats.engine.phases import year_of
from dipstats.engine.play import play
from dipstats.engine.position import province_of
from dipstats.engine.record import Moves, Turn
from dipstats.engine.rules import rules_named
from dipstats.engine.steps import steps

BOARD, RULES = standard(), rules_named("1982")
ADJECTIVES = dict(
    zip(
        BOARD.powers,
        ["Austrian", "English", "French", "German", "Italian", "Russian", "Turkish"],
        strict=True,
    )
)


def random_game(seed, years):
    """The steps of a game in which every order is legal."""
    dice, position, turns = Random(seed), BOARD.opening, []
    while year_of(position.phase) <= 1900 + years:
        choose = {"M": _moves, "R": _retreats, "A": _adjustments}[position.phase[-1]]
        orders = {}
        for power, text in choose(position, dice):
            orders.setdefault(power, []).append(text)
        turns.append(Turn(position.phase, orders=orders))
        position = play(position, orders, RULES, BOARD)
    return steps(Moves("invented", turns), RULES, BOARD)


def _moves(position, dice):
    units = sorted(position.units.values())
    dice.shuffle(units)
    going = {}
    for unit in units:
        reach = sorted(BOARD.reach(unit.kind, unit.place))
        near = set(map(province_of, reach))
        helpable = [other for other, to in going.items() if (to or other.province) in near]
        if helpable and dice.random() < 0.7:
            other = dice.choice(helpable)
            yield (
                unit.power,
                f"{unit} S {other.kind} {other.province}"
                + (f" - {going[other]}" if going[other] else ""),
            )
            going[unit] = ""
        elif dice.random() < 0.85:
            target = dice.choice(reach)
            yield unit.power, f"{unit} - {target}"
            going[unit] = province_of(target)
        else:
            yield unit.power, f"{unit} H"
            going[unit] = ""


def _retreats(position, dice):
    for unit, places in position.dislodged.values():
        if places:
            yield unit.power, dice.choice([f"{unit} D", *(f"{unit} R {to}" for to in places)])


def _adjustments(position, dice):
    for power, change in allowance(position, BOARD).items():
        for unit in dice.sample(position.units_of(power), max(-change, 0)):
            yield power, f"{unit} D"
        for site in sorted(build_sites(position, power, BOARD))[: max(change, 0)]:
            fleets = [f"F {c}" for c in BOARD.coasts(site) or [site] if BOARD.can_stand("F", c)]
            yield power, f"{dice.choice([f'A {site}', *fleets])} B"


@dataclass
class Style:
    codes: str = ""  # those that differ from the engine's; `full` for whole names
    case: object = str.title
    unit: str = "{} {}"
    coast: str = "({}c)"
    move: str = "-"
    support: str = "S"
    convoy: str = "C"
    hold: str = "H"
    nation: object = lambda power: ADJECTIVES[power] + " "
    separator: str = ", "
    power: str = "{}: "
    fall: str = "Fall"
    dislodged: str = " (dislodged)"
    retreat: str = "Retreat {}-{}"
    off: str = "Retreat {}-OTB"
    build: str = "Build {}"
    remove: str = "Remove {}"
    combined: bool = False  # retreats and adjustments go ahead of the next moves

    def place(self, place):
        province, _, coast = place.partition("/")
        if self.codes == "full":
            name = BOARD.provinces[province].name
        else:
            codes = dict(pair.split("=") for pair in self.codes.split())
            name = codes.get(province) or self.case(province)
        return name + (self.coast.format(coast[0].lower()) if coast else "")

    def order(self, ruling, units):
        order = ruling.order
        unit = self.unit.format(
            ruling.unit.kind if ruling.unit else order.kind, self.place(order.place)
        )
        if order.helped:
            other = units.get(order.helped)
            whose = self.nation(other.power) if other and other.power != ruling.power else ""
            kind = order.helped_kind or (other.kind if other else "A")
            verb = self.support if order.action == "support" else self.convoy
            text = f"{unit} {verb} {whose}{self.unit.format(kind, self.place(order.helped))}"
            return text + (self.move + self.place(order.target) if order.target else "")
        target = order.target and self.place(order.target)
        return {
            "hold": f"{unit} {self.hold}",
            "move": f"{unit}{self.move}{target}" + " via convoy" * order.via_convoy,
            "retreat": self.retreat.format(unit, target),
            "build": self.build.format(unit),
            "disband": (self.off if ruling.dislodged or not units else self.remove).format(unit),
        }[order.action]


STYLES = {
    "initials": Style(
        "TYR=TYO TYS=TYN LVN=LVA LVP=LPL WES=WME EAS=EME LYO=GOL BOT=GOB",
        case=str.upper,
        coast="({})",
        support="sup",
        convoy="con",
        hold="hold",
        nation=lambda power: power[0],
        combined=True,
    ),
    "signs": Style(
        "TYS=TyS LVN=Lva LVP=Lpl NWG=Nrg IRI=IrS LYO=GLy MAO=MAO NAO=NAO",
        nation=lambda power: ADJECTIVES[power][:3] + " ",
        power="{} ",
        dislodged="*",
        retreat="{} r {}",
        off="{} r OTB",
        build="+{}",
        remove="-{}",
    ),
    "brackets": Style(
        "NAO=NAt NTH=NtS TYS=Tyn TYR=Tyo ENG=EnC MAO=Mid",
        support="(S)",
        convoy="(C)",
        hold="(H)",
        nation=lambda power: power[:3].upper() + " ",
        separator="; ",
        dislodged=" (D)",
        retreat="{} (R) {}",
        off="{} (R) o.b.",
        build="(B) {}",
        remove="(E) {}",
    ),
    "british": Style(
        "NTH=NTH NWG=NWG LVP=Lpl BOT=GoB WES=WMS EAS=EMS",
        unit="{}({})",
        coast=" {}c",
        support="s",
        convoy="c",
        hold="Stands",
        nation=lambda power: ADJECTIVES[power].upper() + " ",
        fall="Autumn",
        combined=True,
    ),
    "full names": Style("full", move=" - ", support="Supports", convoy="Convoys", hold="Hold"),
    "lower case": Style(
        "TYR=trl TYS=thn NWG=nrg MAO=mid NAO=nat",
        case=str.lower,
        coast="/{}c",
        move=" -> ",
        support="s",
        convoy="c",
        hold="h",
        nation=lambda power: power[:3].lower() + " ",
        separator=". ",
    ),
}


def as_zine(game, style, width):
    lines, waiting = ["Game: 1990ZZ"], {}
    for step in game:
        kind, year = step.phase[-1], year_of(step.phase)
        units = {} if kind == "R" else step.before.units
        texts = {}
        for ruling in step.rulings:
            if (ruling.given or kind != "R") and ruling.order.action != "waive":
                mark = style.dislodged * (ruling.dislodged and kind == "M")
                texts.setdefault(ruling.power, []).append(style.order(ruling, units) + mark)
        texts = {power: style.separator.join(orders) for power, orders in texts.items()}
        if style.combined and kind != "M":
            waiting |= {power: f"{waiting.get(power, '')}{text}. " for power, text in texts.items()}
            continue
        seasons = {"SM": "Spring", "SR": "Summer", "FM": style.fall, "FR": "Autumn", "WA": "Winter"}
        lines += ["", f"{seasons[step.phase[0] + kind]} {year}", "", "GREAT POWERS AT WAR", ""]
        for power in sorted(texts.keys() | waiting.keys()):
            text = style.power.format(power) + waiting.pop(power, "") + texts.get(power, "")
            lines += textwrap.wrap(text, width, break_long_words=False)
        lines += ["", "GM to Europe: All proposals fail."]
    return "\n".join(lines)


def as_judge_mails(game):
    return [_judge_mail(step, serial) for serial, step in enumerate(game, 1)]


def _judge_place(place, article=False):
    province, _, coast = place.partition("/")
    side = {"NC": " (north coast)", "SC": " (south coast)", "EC": " (east coast)"}.get(coast, "")
    name = BOARD.provinces[province].name.replace("St ", "St. ")
    return "the " * (article and province in BOARD.seas) + name + side


def _judge_order(ruling, before):
    order, kinds = ruling.order, {"A": "Army", "F": "Fleet"}
    kind = kinds[order.kind or ruling.unit.kind] if order.place else ""
    if before.phase[-1] == "A":
        if order.action == "waive":
            return "Build waived."
        verb = (
            "Removes the"
            if order.action != "build"
            else "Builds an"
            if kind == "Army"
            else "Builds a"
        )
        return f"{verb} {kind.lower()} in {_judge_place(order.place, True)}."
    text = f"{kind} {_judge_place(ruling.unit.place)}"
    if order.helped:
        other = before.units.get(order.helped)
        whose = f"{ADJECTIVES[other.power]} " if other and other.power != ruling.power else ""
        helped = kinds[other.kind if other else "A"]
        text += f" {order.action.upper()} {whose}{helped} {_judge_place(order.helped)}"
    if order.target:
        text += f" -> {_judge_place(order.target)}"
    elif not order.helped:
        text += f" {order.action.upper()}"
    words = {"bounced": "bounce", "cut": "cut", "void": "void", "disrupted": "no convoy"}
    outcomes = [words.get(ruling.outcome, "destroyed")] * (ruling.outcome != "succeeded")
    if before.phase[-1] == "M":
        outcomes += ["dislodged"] * ruling.dislodged
    return f"{text}." + f"  (*{', '.join(outcomes)}*)" * bool(outcomes)


def _judge_mail(step, serial):
    title = {"M": "Movement results", "R": "Retreat orders", "A": "Adjustment results"}
    season = {"S": "Spring", "F": "Fall", "W": "Winter"}[step.phase[0]]
    lines = [
        f"{title[step.phase[-1]]} for {season} of {year_of(step.phase)}.  (echo.{serial:03})",
        "",
    ]
    lines += [f"{r.power}: {_judge_order(r, step.before)}" for r in step.rulings]
    lines += ["", "The following units were dislodged:", ""] * bool(step.after.dislodged)
    for unit, places in step.after.dislodged.values():
        fate = "can retreat to " + " or ".join(map(_judge_place, places))
        lines.append(
            f"The {ADJECTIVES[unit.power]} {'Army' if unit.kind == 'A' else 'Fleet'} in "
            f"{_judge_place(unit.place, True)} "
            f"{fate if places else 'with no valid retreats was destroyed'}."
        )
    if step.after.phase[0] == "W":
        lines += ["", "Ownership of supply centers:", ""]
        for power in (*BOARD.powers, None):
            if centres := step.after.centres_of(power):
                lines.append(f"{power or 'Unowned'}:   {', '.join(map(_judge_place, centres))}.")
    return "".join(f"{textwrap.fill(line, 60)}\n" for line in lines)


def given_orders(game):
    """What was ordered in each phase, without holds or the letters of units helped."""
    return {
        step.phase: orders
        for step in game
        if (orders := {_gist(r.power, r.order) for r in step.rulings if r.given} - {None})
    }


def stored_orders(moves):
    return {
        turn.phase: orders
        for turn in moves.turns
        if (
            orders := {_gist(p, PARSED[text]) for p, texts in turn.orders.items() for text in texts}
            - {None}
        )
    }


def _gist(power, order):
    if order.action not in ("hold", "waive"):
        return power, order.action, order.place, order.helped, order.target
    return None
