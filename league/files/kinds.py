"""The kinds of sheet, and the headings that each knows, in English and Spanish."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from league.files.date_texts import looks_like_a_day, with_digits
from league.names import alphabetical

ROUND = {
    r"(?:round|ronda|rnd|rd)(?:no|number|num)?|(?:n|no|numero)(?:de)?ronda": "round",
    "week|semana|jornada": "week",
}
DATE = {r"date|fecha|datum|dateplayed|eventdate|gamedate": "date"}
EVENT = {r"(?:event|tournament|tourney|competition)(?:name)?|evento|torneo": "event"}
SIDES = {
    r"(?:side|team|pair|partnership|lado|bando|equipo|pareja)([abc123])": r"side_\1",
    r"home|hometeam|local|winners|ganadores": "side_a",
    r"away|awayteam|visitante|losers|perdedores": "side_b",
}
WHOSE = "(?:players?|members?|attendee|participant|guest|(?:whatis|whats|pleaseenter)?your)"
# A column with a question mark counts only where no plainer heading means the same.
NAME = {
    r"(?:player|member|full)?names?|players?|members?": "name",
    r"nombres?(?:completo|deljugador|yapellidos?)?|jugador(?:a|es)?|socios?": "name",
    r"first(?:name)?|givenname|forename|nombredepila": "first",
    r"last(?:name)?|surname|familyname|(?:primer)?apellidos?|apellido(?:1|paterno)": "last",
    r"segundoapellido|apellido(?:2|materno)": "last2",
    rf"{WHOSE}?(?:full|firstandlast)?names?|attendee|participant": "name?",
    r"comotellamas|comosellama(?:usted)?|(?:cuales)?[st]unombre(?:completo)?|nombredelasistente": "name?",
    rf"{WHOSE}first(?:name)?": "first?",
    rf"{WHOSE}last(?:name)?": "last?",
}
NTH = "(?:st|nd|rd|th|a|o|era?|ra|da)"
SESSION = "(?:session|sesion|day|dia|meeting)"
POINTS = "(?:score|points|pts|puntos)"
MEMBER = r"(?:player|partner|member|name|seat|jugador|jugadora|companero|nombre|asiento)"


@dataclass(frozen=True, eq=False)
class Kind:
    """`headings` maps patterns to columns. A sheet is of this kind if it has all of one of the `needs`.

    `offered` are the columns that an organizer may choose from.
    """

    key: str
    english_title: str
    headings: Mapping[str, str]
    needs: tuple[tuple[str, ...], ...]
    offered: tuple[str, ...]

    @property
    def title(self) -> str:
        return _(self.english_title)

    @lru_cache(maxsize=20_000)  # noqa: B019 - the kinds last as long as the process
    def column_for(self, heading: str) -> str:
        """Case, accents, spacing and a remark in brackets make no difference. Empty for an unknown one."""
        if self is TOTALS and looks_like_a_day(heading):
            return "day"
        for form in (heading, re.sub(r"[(\[].*", "", heading)):
            plain = re.sub(r"[\W_]", "", with_digits(alphabetical(form[:60])))
            for pattern, column in self.headings.items():
                if found := re.fullmatch(pattern, plain):
                    return re.sub(
                        r"^(side|score)_([123])$",
                        lambda side: f"{side[1]}_{'abc'[int(side[2]) - 1]}",
                        found.expand(column),
                    )
        return ""

    def is_met_by(self, columns: Collection[str]) -> bool:
        if any(re.fullmatch(r"week\d+", column) for column in columns):
            columns = [*columns, "week1"]  # A sheet may begin at any week.
        return any(all(column in columns for column in need) for need in self.needs)


def _numbered(stem: str, last: int) -> list[str]:
    return [f"{stem}{number}" for number in range(1, last + 1)]


GAMES = Kind(
    "games",
    gettext_noop("Games: a row for each game"),
    {
        **ROUND,
        **DATE,
        **EVENT,
        **SIDES,
        r"(?:score|points|pts|puntos|puntuacion|tanteo|marcador)([abc123])": r"score_\1",
        r"(?:side|team|equipo)([abc123])(?:score|points|puntos)": r"score_\1",
        r"homescore|puntoslocal": "score_a",
        r"awayscore|puntosvisitante": "score_b",
        r"score|points|pts|puntos|marcador|result|resultado": "scores",
        r"ending|desenlace": "ending",
        r"seat(loners|euchres)": r"seat_\1",
        r"timestamp|marcatemporal": "date?",
        r"(?:team|side|pair|equipo|pareja)[a1](?:player|jugador)?([123])": r"member_a\1",
        r"(?:team|side|pair|equipo|pareja)[b2](?:player|jugador)?([123])": r"member_b\1",
        r"(?:winner|ganador)([123])": r"member_a\1",
        r"(?:loser|perdedor|opponent|rival|oponente)([123])": r"member_b\1",
        r"(?:player|jugador|seat|asiento)1|north|norte": "member_a1",
        r"(?:player|jugador)2|(?:seat|asiento)3|south|sur": "member_a2",
        r"(?:player|jugador)3|(?:seat|asiento)2|east|este": "member_b1",
        r"(?:player|jugador|seat|asiento)4|west|oeste": "member_b2",
        rf"(?:winning|winners?|northsouth|ns){POINTS}|{POINTS}(?:del?)?(?:ganador(?:es)?|ns)|ns": "score_a?",
        rf"(?:losing|losers?|opponents?|opp|eastwest|ew){POINTS}|ew": "score_b?",
        rf"{POINTS}(?:del?)?(?:perdedor(?:es)?|rival(?:es)?|against|encontra|e[ow])": "score_b?",
    },
    (
        ("side_a", "side_b", "score_a", "score_b"),
        ("side_a", "side_b", "scores"),
        ("member_a1", "member_b1", "score_a", "score_b"),
        ("member_a1", "member_a2", "member_b1", "member_b2", "scores"),
    ),
    (
        *("round", "side_a", "side_b", "side_c", "score_a", "score_b", "score_c", "scores", "date", "ending"),
        "event",
        "week",
        *_numbered("member_a", 3),
        *_numbered("member_b", 3),
    ),
)
HANDS = Kind(
    "hands",
    gettext_noop("Hands: a row for each hand"),
    {
        **ROUND,
        **SIDES,
        r"game(?:id|no|number)?|juego|partida": "game",
        r"dealer|repartidor|reparte|dador": "dealer",
        r"maker|caller|declarante|cantante|canta|canto|quiencanto": "maker",
        r"(?:lone)?defender|defensor": "defender",
        r"renege|renuncio|renuncia": "renege",
        r"upcard|carta(?:volteada|vuelta|descubierta)?": "upcard",
        r"trumps?|(?:palode)?triunfo": "trump",
        r"bid(?:ding)?round|vuelta|(?:vuelta|ronda)de(?:subasta|canto|apuestas?)": "bid_round",
        r"(?:winning)?bid|contract|apuesta|puja": "bid",
        r"alone|loner|solo|(?:en)?solitario": "alone",
        r"tricks|bazas": "tricks",
        r"winner|ganador": "winner",
    },
    (("maker", "tricks"),),
    (
        "game",
        "dealer",
        "maker",
        "defender",
        "renege",
        "upcard",
        "trump",
        "bid_round",
        "bid",
        "alone",
        "tricks",
        "winner",
        "round",
        "side_a",
        "side_b",
        "side_c",
    ),
)
CARDS = Kind(
    "cards",
    gettext_noop("Tally cards: a row for each player in each round"),
    {
        **NAME,
        **ROUND,
        **DATE,
        **EVENT,
        r"total(?:points|score|puntos|depuntos)?|points|score|puntos|puntuacion": "total",
        r"successfulloners|loners(?:made)?|solitarios": "loners",
        r"(?:partner|companer[oa]|pareja)(\d?)": r"partner\1",
        r"(?:opp|opponent|rival|oponente|contrincante|adversario)(\d?)": r"opponent\1",
        r"(?:scorehand|score|hand|puntosmano|puntuacionmano|puntos|mano)0?(\d{1,2})": r"score\1",
        r"(?:called|canto|cantada|cantado|llamo|declaro)(?:hand|mano)?0?(\d{1,2})": r"called\1",
    },
    (("name", "round"), ("first", "round")),
    (
        "name",
        "first",
        "last",
        "last2",
        "round",
        "partner",
        "partner2",
        *_numbered("opponent", 3),
        "total",
        "loners",
        "date",
        "week",
        "event",
    ),
)
NAMED_BY = (("name",), ("first",), ("title",), ("player1", "player2"))
TOTALS = Kind(
    "totals",
    gettext_noop("Totals: a row for each player or pair"),
    {
        **NAME,
        **ROUND,
        **DATE,
        **EVENT,
        r"(?:partnership|team|pair)(?:name)?|pareja|equipo": "title",
        r"(?:player|jugador)([12])": r"player\1",
        rf"(?:nights?|evening|tonights?)(?:total|{POINTS})|{POINTS}(?:for|afavor)": "total?",
        rf"(?:grand|final)?total(?:de)?{POINTS}?|(?:final)?{POINTS}(?:totale?s?)?|puntuacion|suma?": "total",
        r"(?:total)?(?:successfulloners|loners(?:made)?|lonehands)|solitarios|solos": "loners",
        r"(?:game|gm|round|score|set|partida|ronda|juego|marcador|rd|rnd|[grp])?0?([1-5]?\d|60)": r"game\1",
        rf"{SESSION}0?([1-5]?\d)": r"game\1",
        rf"([1-5]?\d){NTH}(?:game|round|partida|ronda|juego)": r"game\1",
        rf"([1-9]\d?){NTH}(?:week|night|semana|jornada|noche)": r"week\1",
        r"(?:week|wk|w|night|semana|sem|jornada|jor|j|fecha|noche)0?([1-9]\d?)": r"week\1",
    },
    tuple((*name, score) for score in ("total", "game1", "week1", "day1") for name in NAMED_BY),
    (
        "name",
        "first",
        "last",
        "title",
        "player1",
        "player2",
        "total",
        "loners",
        "round",
        "date",
        "week",
        "event",
    ),
)
CHART = Kind(
    "chart",
    gettext_noop("A seating chart"),
    {
        **ROUND,
        **SIDES,
        r"table|mesa": "table",
        r"(?:table|mesa)(\d{1,3})": r"table\1",
        rf"{MEMBER}([1-6])": r"player\1",
        r"north|norte": "player1",
        r"east|este": "player2",
        r"south|sur": "player3",
        r"west|oeste": "player4",
        r"out|byes?|sits?outs?|sittingout|descansan?|descansos?": "out",
    },
    (("round", "player1", "player2"), ("round", "side_a", "side_b"), ("round", "table1")),
    ("round", "table", *_numbered("player", 6), "side_a", "side_b", "side_c", "out"),
)
PARTNERSHIPS = Kind(
    "partnerships",
    gettext_noop("Partnerships"),
    {
        r"(?:partnership|team|pair)s?(?:name)?|(?:nombredel?a?)?(?:pareja|equipo)s?": "title",
        rf"{MEMBER}([1-4])": r"player\1",
        rf"{MEMBER}a|player|name|nombre|jugador": "player1",
        rf"{MEMBER}b|partner|companer[oa]": "player2",
        r"members|players|partners|jugadores|miembros|integrantes": "members",
        r"retired|retirad[oa]": "retired",
    },
    (("player1", "player2"), ("title",), ("members",)),
    ("title", *_numbered("player", 4), "members", "retired"),
)
ROSTER = Kind(
    "roster",
    gettext_noop("A roster: a row for each player"),
    {
        **NAME,
        r"contact|contacto": "contact",
        rf"{WHOSE}?e?mail(?:address)?|(?:direccionde)?correo(?:electronico)?": "email",
        r"(?:tele|cell|mobile)?phone(?:number)?|tel|mobile|telefono|movil|celular": "phone",
        r"retired|retirad[oa]": "retired",
    },
    (("name",), ("first",), ("last",)),
    ("name", "first", "last", "last2", "contact", "email", "phone", "retired"),
)
MATCHES = Kind(
    "matches",
    gettext_noop("Matches: a row for each match between teams"),
    {
        r"week|semana|jornada|match(?:day|week)": "round",
        r"(?:home|local)(?:games|legs|juegos|partidas)(?:won)?|(?:juegos|partidas)local": "score_a",
        r"(?:away|visitors?)(?:games|legs|score)(?:won)?|(?:juegos|partidas)visitante": "score_b",
        r"visitors?|visitingteam|equipovisitante": "side_b",
        r"equipolocal": "side_a",
        r"time|start|hora": "time",
        r"venue|where|pub|lugar|sede|donde": "venue",
        r"div(?:ision)?|section|seccion": "division",
        r"eachgame": "each_game",
    }
    | {
        pattern: column
        for pattern, column in GAMES.headings.items()
        if not column.startswith(("member", "ending", "event", "seat"))
    },
    (("side_a", "side_b"),),
    ("round", "date", "time", "side_a", "side_b", "score_a", "score_b", "scores", "venue", "division"),
)
PLAYER_COLUMNS = 30
SQUADS = Kind(
    "squads",
    gettext_noop("Teams of any size"),
    {
        r"(?:team|squad|club)s?(?:name)?|(?:nombredel)?equipos?": "title",
        rf"{MEMBER}([1-9]|[12]\d|30)": r"player\1",
        r"members|players|jugadores|miembros|integrantes": "members",
        r"home|(?:home)?(?:venue|pub)|where|lugar|sede|local": "home",
        r"captain|capitana?": "captain",
        **NAME,
    },
    (("title",),),
    ("title", "home", "captain", "name", "first", "last", "members", *_numbered("player", PLAYER_COLUMNS)),
)

# Those that need more come first, for a games file has all that a chart needs.
KINDS = {
    kind.key: kind for kind in (GAMES, HANDS, CHART, CARDS, TOTALS, MATCHES, SQUADS, ROSTER, PARTNERSHIPS)
}
RESULTS = (GAMES, HANDS, CARDS, TOTALS)
