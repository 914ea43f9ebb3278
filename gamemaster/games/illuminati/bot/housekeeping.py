"""Where groups and money should lie."""

from collections.abc import Iterator, Mapping

from gamemaster.api import Seat
from gamemaster.games.illuminati import orders as o
from gamemaster.games.illuminati.bot.defence import Defence
from gamemaster.games.illuminati.bot.judgement import Race
from gamemaster.games.illuminati.components import CARDS
from gamemaster.games.illuminati.components.layout import Layout, Links, fit
from gamemaster.games.illuminati.rules import actions
from gamemaster.games.illuminati.rules.abilities import transfer_anywhere
from gamemaster.games.illuminati.state import State

_NEARER = 0.001  # strength, for each MB that comes a link nearer to the Illuminati
_WORTH_A_TRANSFER = 0.002
_LEAST_TRANSFER = 2


def _room(layout: Layout) -> int:
    """Open arrows, by the power that could fill them."""
    return sum(len(layout.open_arrows(card)) * (2 + CARDS[card].power) for card in layout.cards)


def innermost_room(layout: Layout) -> str | None:
    """The card nearest to the Illuminati that has an open arrow."""
    return min(filter(layout.open_arrows, layout.cards), key=layout.depth.__getitem__, default=None)


def placements(layout: Layout, branch: Links, master: str) -> list[o.Place]:
    """First the arrow that loses no puppet and leaves the most room to grow."""
    arrows = layout.open_arrows(master)
    if arrows[1:]:
        fits = {arrow: fit(layout, branch, master, arrow, {}) for arrow in arrows}
        arrows.sort(key=lambda arrow: (len(fits[arrow].lost), -_room(fits[arrow].layout)))
    return [o.Place(branch[0].card, master, arrow) for arrow in arrows]


def tidying(race: Race, seat: Seat, unsure: Mapping[str, int]) -> list[o.Order]:
    """The free transfers and moves that end a turn. They leave `unsure` money alone."""
    view, transfers = race.view, list(_transfers(race, seat, unsure))
    if view.turn.untouched:
        worth_it = sum(transfer.amount for transfer in transfers) > 3 * actions.PASS_MONEY
        return [*transfers] if worth_it and not race.is_about_to_win(seat) else []
    return [*transfers, *_rearranging(view, seat)]


def _transfers(race: Race, seat: Seat, unsure: Mapping[str, int]) -> Iterator[o.Transfer]:
    """Money on the Illuminati can be spent anywhere, but on a group it defends twice as well."""
    layout, money = race.view.players[seat].layout, dict(race.money[seat])
    root, defence = layout.root, Defence(race, seat)
    is_free = "rearrange_money" in layout.abilities

    def moved(transfer: o.Transfer) -> dict[str, int]:
        source, to, amount = transfer.source, transfer.to, transfer.amount
        return money | {source: money[source] - amount, to: money[to] + amount}

    def worth(sums: dict[str, int]) -> float:
        cash = sums[root]
        distance = sum(amount * layout.depth[card] for card, amount in sums.items())
        return defence.change(cash, sums, sum(sums.values()) - cash) - _NEARER * distance

    routes = [(card, master) for card, master, _ in layout.links]
    routes += [
        (master, card) for card, master in routes if card in layout.puppets or master == root
    ]
    routes += [(card, root) for card in layout.cards[1:] if is_free or transfer_anywhere(card)]
    now = worth(money)
    for _ in range(len(layout.links) if is_free else race.view.turn.transfers_left):
        found = (
            o.Transfer(source, to, amount)
            for source, to in dict.fromkeys(routes)
            for sure in [money[source] - unsure.get(source, 0)]
            for amount in (sure, sure // 2)
            if amount >= _LEAST_TRANSFER
        )
        worths = {transfer: worth(moved(transfer)) for transfer in found}
        best = max(worths, key=worths.__getitem__, default=None)
        if not best or worths[best] < now + _WORTH_A_TRANSFER:
            return
        yield best
        money, now = moved(best), worths[best]


def _rearranging(view: State, seat: Seat) -> Iterator[o.Move]:
    """Bermuda moves a group with no puppet nearer in, where it is harder to attack."""
    layout = view.players[seat].layout
    if "rearrange_groups" not in layout.abilities or view.turn.actions_left:
        return
    leaves = [card for card in layout.cards[1:] if card not in layout.puppets]
    if leaves and (master := innermost_room(layout)):
        card = max(leaves, key=layout.depth.__getitem__)
        if layout.depth[master] + 1 < layout.depth[card]:
            yield o.Move(o.Place(card, master, layout.open_arrows(master)[0]))
