"""Spelling Unicode so that pdfLaTeX prints it, with no package beyond the standard ones."""

import re
import unicodedata
from functools import cache

from examsmith.rendering.math.reading import mathml, text_of, tree

_MATH_COMMANDS = """
    alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi rho sigma
    varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega
    leq geq neq approx sim simeq equiv propto ll gg times div pm mp cdot circ ast infty partial nabla sum
    prod int in notin subset subseteq supset cup cap emptyset forall exists neg wedge vee perp top mid ell
    to leftarrow leftrightarrow uparrow downarrow Rightarrow Leftarrow Leftrightarrow mapsto cdots
    langle rangle lfloor rfloor lceil rceil square blacksquare triangle checkmark
    mathbb{R} mathbb{N} mathbb{Z}
"""
_MATH_EXTRAS = {"−": "-", "√": "\\surd", "′": "'", "″": "''", "‖": "\\|", "ο": "o", "∆": "\\Delta"}
_MATH_EXTRAS |= {
    greek: f"\\mathrm{{{latin}}}" for greek, latin in zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧ", "ABEZHIKMNOPTX", strict=True)
}
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0326\u0327\u0328\u0331",
        [*"`'^~=u.\"rHvd", "textcommabelow", *"ckb"],
        strict=True,
    )
)
_MATH_ACCENTS = {"\u0302": "hat", "\u0304": "bar", "\u0303": "tilde", "\u0305": "bar"}
# What LaTeX's own UTF-8 support prints in the T1 encoding, beyond ASCII and the accented letters of Latin-1.
_AS_TYPED = "¡£¥§©«®°¶·»¿¼½¾ĐđıŁłŊŋŒœ–—‘’‚“”„†‡•…‰‹›€™"
_SPACES = {
    "\u00a0": "~",
    "\u2009": "\\,",
    "\u202f": "\\,",
    "\u2011": "-",
    "\u2010": "-",
    "ʼ": "’",
    "ʻ": "‘",
    "µ": "\\textmu{}",
}
_ASCII = {character: "\\" + character for character in "#$%&_{}"} | {
    "\\": "\\textbackslash{}",
    "~": "\\textasciitilde{}",
    "^": "\\textasciicircum{}",
    "<": "\\textless{}",
    ">": "\\textgreater{}",
    "`": "\\textasciigrave{}",
    "[": "{[}",
    "]": "{]}",
}
_BEYOND_ASCII = re.compile("[^\ufdd0\ufdd1][\u0300-\u036f]+|[^\x00-\x7f\ufdd0\ufdd1]")
_SPECIAL = re.compile(r"[#$%&_{}\\~^<>`\[\]]")


@cache
def _math_symbols() -> dict[str, str]:
    commands = ["\\" + name for name in _MATH_COMMANDS.split()]
    return {text_of(tree(mathml(command))): command for command in commands} | _MATH_EXTRAS


def _as_letter(cluster: str) -> str | None:
    """The spelling of a Latin letter or a mark of punctuation, with any accents on it."""
    composed = unicodedata.normalize("NFC", cluster)
    if len(composed) == 1 and (
        composed.isascii() or composed in _AS_TYPED or ("À" <= composed <= "ÿ" and composed.isalpha())
    ):
        return composed
    if composed in _SPACES:
        return _SPACES[composed]
    base, *accents = list(unicodedata.normalize("NFD", cluster))
    if not (base.isascii() and base.isalpha() and accents and all(accent in _ACCENTS for accent in accents)):
        return None
    # Accents above come first: TeX can put one below anything, but one above only on a letter.
    for accent in sorted(accents, key=unicodedata.combining, reverse=True):
        base = f"\\{_ACCENTS[accent]}{{{base}}}"
    return base


def _as_math(cluster: str) -> str | None:
    base, *accents = list(cluster)
    spelling = _math_symbols().get(base)
    form, *codes = unicodedata.decomposition(base).split() or [""]
    if not spelling and form in ("<super>", "<sub>", "<font>", "<compat>", "<wide>") and len(codes) == 1:
        plain = chr(int(codes[0], 16))
        spelling = (
            plain if plain.isascii() and (plain.isalnum() or plain in "+=() ") else _math_symbols().get(plain)
        )
        if spelling and form in ("<super>", "<sub>"):
            spelling = f"{{}}{'^' if form == '<super>' else '_'}{{{spelling}}}"
    if not spelling or not all(accent in _MATH_ACCENTS for accent in accents):
        return None
    for accent in accents:
        spelling = f"\\{_MATH_ACCENTS[accent]}{{{spelling}}}"
    return spelling


@cache
def _spell(cluster: str, in_formula: bool) -> str:
    if math := _as_math(cluster):
        return f"\\ensuremath{{{math}}}"
    if unicodedata.category(cluster[0]) == "Cf":
        return ""
    # LaTeX stops at a character that it cannot print, so its code point stands in for it.
    text = _as_letter(cluster) or "".join(f"\\nofont{{{ord(character):04X}}}" for character in cluster)
    return f"\\text{{{text}}}" if in_formula else text


def latex_text(text: str) -> str:
    def spell(found: re.Match[str]) -> str:
        return _ASCII.get(found[0]) or _spell(found[0], False)

    return re.sub(f"{_BEYOND_ASCII.pattern}|{_SPECIAL.pattern}", spell, text)


def latex_formula(tex: str) -> str:
    return tex if tex.isascii() else _BEYOND_ASCII.sub(lambda found: _spell(found[0], True), tex)


def latex_can_print(name: str) -> bool:
    """Whether the name is in the Latin script. Greek borrowed from the math font would not do for one."""
    return all(_as_letter(cluster) for cluster in _BEYOND_ASCII.findall(name))
