"""The words that clubs put where a name would stand, in rows that are nobody's."""

import re
from dataclasses import dataclass
from functools import lru_cache

from league.names import alphabetical

SUBJECTS = {
    "high": "high highs highest hi max maximum best top record winner winners leader maximo maxima "
    "mejor mayor alta alto ganador ganadora ganadores",
    "low": "low lows lowest min minimum worst booby minimo minima peor menor baja bajo",
    "mean": "avg ave average averages mean media promedio prom",
    "median": "median mediana",
    "sum": "total totals totales subtotal subtotals sum suma check checksum",
    "count": "count headcount players members attendance attendees attended present tables turnout entries "
    "played playing many attending "
    "jugadores socios asistentes asistencia presentes participantes mesas recuento",
    "note": "pot kitty jackpot prize prizes payout fee fees dues collected raffle host hosts hosted hostess "
    "venue location date dates note notes comment comments remarks updated snacks loners range stdev std "
    "runner cash paid takings income expenses "
    "bote pozo premio premios cuota cuotas rifa anfitrion anfitriona lugar sede fecha fechas nota "
    "notas observaciones comentarios solitarios",
}
SUBJECT_OF = {word: subject for subject, words in SUBJECTS.items() for word in words.split()}
FILLER = re.compile(
    r"scores?|scorer|points|pts|week|weekly|wk|nights?|nightly|evening|games?|grand|sub|overall|season|club"
    r"|how|in|out|subs|place|of|the|per|by|for|this|all|no|number|num|player|table|most|money|fund|up|dev|last|division|div|group"
    r"|ladies|mens?|womens?|s|puntos|puntuacion|puntaje|semana|semanal|noche|jornada|partida|numero|n|de|del"
    r"|la|el|por|mas|general|gran|temporada|\d+"
)
ALSO_A_NAME = re.compile(
    r"max|min|maxim[oa]|ave|hi|high|low|best|top|mean|count|media|mayor|alt[oa]|baj[oa]|kitty|pozo|check"
    r"|cash|winners?|ganador(?:a|es)?|leader|record|runner|jackpot|hosts?|loners|money|night|no|n|s|de|del|la|\d+"
)
TITLE = re.compile(
    r"(?i)\b(?:roster|list|lista|members|players|jugadores|socios|club|euchre|export\w*|(?:19|20)\d\d)\b|:$|^#|[$€£]"
)
GROUP = re.compile(
    r"(?i)(?:div(?:isi[oó]n|\.)?|group|grupo|section|secci[oó]n|flight|pool) (?:[a-z]|\d\d?|i+|one|two|three)"
    r"|(?:[a-z]|\d\w{0,2}|first|second|third|primera|segunda|north|south|east|west) (?:divisi[oó]n|flight)"
)
SUBHEADING = re.compile(
    r"(?i).*:|(?:new |regular |former |inactive )?(?:members|players|regulars|subs|substitutes|spares|guests)"
    r"|reserves|alternates|visitors|ladies|men|women|wait(?:ing)? ?list|socios|jugadores|titulares|suplentes"
    rf"|reservas|invitados|hombres|mujeres|lista de espera|{GROUP.pattern.removeprefix('(?i)')}"
)
NOBODY = re.compile(
    r"(?i)(?:the |el |la )?(?:sub|substitute|ghost|dummy|phantom|guest|visitor|spare|bye|blind|house"
    r"|vacant|empty|tb[acd]|unknown|cut[- ]?off(?: line| score)?|par|target|handicap|diff(?:erence)?"
    r"|bonus|table|suplente|sustitut[oa]|fantasma|invitad[oa]|comod[ií]n|vacante|corte|diferencia|mesa)"
    r"(?: player)?(?: ?#?\d\d?| [a-d]| (?:for|de|por) .+)?|\?+"
)
"""What may stand for an empty seat, or for whoever filled it."""
WITH_MEMBERS = re.compile(r"[:(] ?([^:()]+ (?:&|and|y) [^:()]+)\)?$")


@dataclass(frozen=True)
class Label:
    """`subjects` are those of its words. It `is_whole` if it has no other words, as “Weekly high” hasn't."""

    subjects: frozenset[str]
    is_whole: bool
    may_be_a_name: bool

    @property
    def is_sure(self) -> bool:
        return self.is_whole and not self.may_be_a_name


@lru_cache(20_000)
def label_of(text: str) -> Label:
    """What follows a colon, or is in brackets, makes no difference."""
    plain = alphabetical(text[:80]).replace("50/50", "raffle").replace("winning score", "high")
    plain, colon, rest = re.sub(r"\(.*\)", "", plain).partition(":")
    plain = re.sub(r"^#(?= |$)", "count number ", plain).replace("money in", "takings")
    words = re.findall(r"[^\W_]+", re.sub(r"^(?:1st|2nd|3rd)(?: place)?$", "runner", plain))
    subjects = frozenset(SUBJECT_OF[word] for word in words if word in SUBJECT_OF)
    is_whole = bool(subjects) and all(word in SUBJECT_OF or FILLER.fullmatch(word) for word in words)
    is_a_name = all(map(ALSO_A_NAME.fullmatch, words)) and not (colon and not rest)
    return Label(subjects, is_whole, not is_whole or is_a_name or words[0] == "the")
