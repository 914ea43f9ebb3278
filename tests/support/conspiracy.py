"""A game of Illuminati in which Ann is to play, and can take Hollywood from Bob."""

from gamemaster.testing.rehearsal import AS_SHIPPED, Rehearsal
from tests.support.illuminati import position_of, seat_of

POSITION = position_of(
    seat_of("BAVA", 40, "MAFI N BAVA 10"),
    seat_of("GNOM", 25, "TEXA E GNOM 6", "HOLL W GNOM 2", specials=["Bribery"]),
    seat_of("CTHU", 18, "CIA S CTHU 2"),
    turn="BAVA",
    uncontrolled=["PENT", "YUPP", "BOYS", "KGB"],
)


def conspiracy(options=None, **settings):
    """Its letters are as players get them."""
    club = Rehearsal(**AS_SHIPPED | {"pictures": False} | settings)
    club.new_game("illuminati", ["ann", "bob", "cy"], options, position=POSITION, seed="letters")
    return club
