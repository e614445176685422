"""What a sheet says in place of a score."""

import re

from league.files.byes import is_a_bye
from league.names import alphabetical

# Both are matched without case, accents, spaces or signs, so “N/A” is “na” and a dash is nothing.
ABSENT = re.compile(
    r"|x+|a|ab|abs|absent|absence|aus|ausente|ausencia|na|dnp|dns|dna|np|nj|ns|nv|no|none"
    r"|didn[o]?t(?:play|show|come|attend)|not(?:here|playing|played|present|in)|no(?:show|score|card)"
    r"|away|out|off|outoftown|miss(?:ed|ing)?|exc(?:used)?|apol(?:s|ogies)?|work(?:ing)?|travel(?:l?ing)?"
    r"|(?:off|out)?(?:sick|ill)|illness|unwell|inj(?:ured|ury)?|hosp(?:ital)?|surgery|covid|flu"
    r"|(?:on)?(?:hols?|holidays?|vac|vacay|vacation|leave)|satout|sitout|rest|quit|left|withdrew|withdrawn"
    r"|(?:de)?(?:baja|viaje|vacaciones)|falta|falto|fuera|libre|descansa|trabajo|permiso|retirad[oa]"
    r"|no(?:vino|viene|jugo|juega|jugado|asistio|asiste|estuvo|presentad[oa]|sepresento)"
    r"|(?:enferm|lesionad|justificad|excusad)[oa]"
)
CALLED_OFF = re.compile(
    r"cancell?ed|canc?x?|cxl|calledoff|postponed|closed|weather|storm|ice|snow(?:day|ed(?:out|off|in))?"
    r"|no(?:games?|play|euchre|cards|club|meeting|session)|(?:cancelad|suspendid|aplazad|anulad|cerrad)[oa]"
    r"|nieve|lluvia|festivo|feriado|no(?:hubo|hay)(?:juego|partidas?)?|nosejugo|sin(?:juego|partidas?)"
)
# A digit, a spreadsheet's error, letters that were typed for digits, or a number in words.
MEANT_AS_A_SCORE = re.compile(
    r".*\d.*|[#=].+|(?!ill$)[oil]{1,3}|nil|zero|cero|one|two|three|four|five|six|seven|eight|nine|ten|eleven"
    r"|twelve|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty.*|uno|dos|tres|cuatro|cinco|seis|siete"
    r"|ocho|nueve|diez|once|doce|trece|catorce|quince|(?:dieci|veint|treinta|\w{3,4}enta\b).*"
)


def may_be_a_score(cell: str) -> bool:
    """Whether it is one or was meant for one, as “45*”, “4O” and “#REF!” were."""
    return cell.isdecimal() or bool(MEANT_AS_A_SCORE.fullmatch(alphabetical(cell)))


def _letters(cell: str) -> str:
    return re.sub(r"[\W_]", "", alphabetical(cell))


def is_called_off(cell: str) -> bool:
    return bool(CALLED_OFF.fullmatch(_letters(cell)))


def is_an_absence(cell: str) -> bool:
    """A question mark or a tick may stand for someone who played, so neither is one."""
    if may_be_a_score(cell) or re.search("[?✓✔√]", cell):
        return False
    letters = _letters(re.sub(r"(?<=\w) ?\(.*\)$", "", cell))
    return bool(ABSENT.fullmatch(letters)) or is_a_bye(cell) or is_called_off(cell)
