"""The flips as coins, and the prior as imaginary ones."""

from mapmle_core.coin import Beta
from mapmle_ui.charts import strips
from mapmle_ui.charts.strips import Tally
from mapmle_ui.text import formats
from mapmle_ui.topics.coin.settings import CoinSettings

_MOST_COINS = 40


def draw(settings: CoinSettings, with_prior: bool = True) -> str:
    """Only a Beta is worth imaginary flips."""
    flips, belief, names = settings.known_data, settings.belief, settings.names
    imaginary = belief.imaginary if with_prior and isinstance(belief, Beta) else (0.0, 0.0)
    tallies = [Tally(*each) for each in zip(names, (flips.heads, flips.tails), imaginary, strict=True)]
    description = "; ".join(
        f"{name}: {real:,} real, {formats.plain(more)} imaginary" for name, real, more in tallies
    )
    if flips.n > _MOST_COINS or not 0 <= min(imaginary) <= max(imaginary) <= _MOST_COINS:
        return strips.strip(description, strips.bars(tallies))
    letters = [name[0].upper() for name in names]
    if letters[0] == letters[1]:
        letters = ["H", "T"]
    sequence = flips.sequence or "H" * flips.heads + "T" * flips.tails
    real = strips.coins((letters[face == "T"], face == "H", 1) for face in sequence)
    groups = [strips.group(real, f"{flips.n} real" if flips.n else "No data yet", grow=flips.n)]
    if any(imaginary):
        faces = [
            (letters[side], side == 0, part) for side in (0, 1) for part in strips.parts_of(imaginary[side])
        ]
        caption = f"{formats.rounded(sum(imaginary), 3)} imaginary: the prior"
        groups.append(strips.group(strips.coins(faces), caption, "imaginary", len(faces)))
    return strips.strip(description, *groups)
