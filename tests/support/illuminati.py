"""Positions of Illuminati, a line for each seat."""

import json


def seat_of(illuminati, money, *groups, **keys):
    """A group is its card, its arrow, its master and its money, as in "IRS S UFOS 50"."""
    links = ", ".join(
        f'{{ card = "{card}", master = "{master}", arrow = "{arrow}", money = {held} }}'
        for card, arrow, master, held in map(str.split, groups)
    )
    return f"[[seat]]\n{_toml(illuminati=illuminati, money=money, **keys)}groups = [{links}]\n"


def position_of(*seats, **keys):
    """The text of a position file."""
    return _toml(game="illuminati", **keys) + "".join(seats)


def _toml(**keys):
    return "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())
