"""A whole message: read, tried out on the view, and echoed."""

from collections.abc import Callable, Sequence

from lark import Token

from gamemaster.api import Event, Line, Reading, Refusal, tell
from gamemaster.games.illuminati import orders as o
from gamemaster.games.illuminati.check import deals, figures, lookahead, notes, specials, turns
from gamemaster.games.illuminati.check.blocks import HEADINGS, Block, gather
from gamemaster.games.illuminati.check.plans import Planner
from gamemaster.games.illuminati.check.responses import read_response, without_effect
from gamemaster.games.illuminati.check.words import rival_of
from gamemaster.games.illuminati.components import special_that
from gamemaster.games.illuminati.components.layout import Illegal
from gamemaster.games.illuminati.orders import wording
from gamemaster.games.illuminati.rules import dispatch, questions
from gamemaster.games.illuminati.rules.deals import groups_in
from gamemaster.games.illuminati.state import State


def _response(view: State, block: Block) -> o.Order:
    attack = view.attack
    if not attack:
        reason = 'No attack is pending. To answer those to come, put "Standing:" in front of this.'
        if view.turn.seat == view.me:
            reason += " If it is for an attack of your own, put it under that attack."
        raise Refusal(reason, block.head)
    lines, target = block.lines, attack.target
    if view.me == attack.attacker:
        return o.Respond(read_response(view, lines, "attacker", attack.leader, target))
    if view.me == attack.defender:
        return o.Respond(read_response(view, lines, "defender", target, target))
    return o.Respond(read_response(view, lines, "other", target=target))


_READERS: dict[str, Callable[[State, Block], o.Order]] = {
    "attack": turns.attack,
    "move": turns.move,
    "transfer": turns.transfer,
    "realign": turns.realign,
    "use": turns.use,
    "drop": lambda _, b: o.Drop(b.head.values("CARD")[0]),
    "choose": lambda _, b: o.Choose(b.head.values("CARD")[0]),
    "redistribute": lambda _, b: o.Redistribute(turns.shares_in(b.head)),
    "rearrange": lambda _, b: o.Rearrange(turns.links_in(b.head)),
    "sit_out": turns.sit_out,
    "end_turn": lambda *_: o.END_TURN,
    "buy_draw": lambda *_: o.BUY_A_DRAW,
    "call_off": lambda *_: o.CALL_OFF,
    "cancel_plan": lambda *_: o.Plain("cancel plan"),
    "response": _response,
    "play": specials.play,
    "interfere": lambda *_: o.Counter("interfere", (special_that("interfere"),)),
    "bribery": specials.bribery,
    "espionage": specials.espionage,
    "media": lambda _, b: o.Play(b.head.values("MEDIA")[0], b.head.values("CARD")[0]),
    "launder": lambda _, b: o.Play(b.head.values("LAUNDER")[0], shares=turns.shares_in(b.head)),
    "secrets": specials.secrets,
    "senate": lambda view, b: specials.filed(view, b.head),
    "exempt": lambda view, b: specials.filed(view, b.head),
    "standing": specials.standing,
    "cancel_standing": specials.cancel_standing,
    "disarm": lambda _, b: o.Arm(tuple(b.head.values("SIMPLE")), armed=False),
    "no_interference": lambda *_: o.Counter("none"),
    "discard_two": lambda _, b: o.Counter("pair", tuple(b.head.values("SPECIAL"))),
    "trade": deals.trade,
    "gives": deals.gift,
    "gets": deals.gift,
    "accept": deals.answer_offer,
    "decline": deals.answer_offer,
    "cancel_trade": deals.cancel_trade,
    "allow": deals.allow,
    "revoke": lambda view, b: o.Revoke(rival_of(view, b.head, b.head.tokens("SEAT")[0])),
    "confirm": lambda view, b: o.Confirm(deals.claim_in(view, b.head)),
}


def read(view: State, lines: Sequence[Line]) -> Reading[o.Mail]:
    """Read a whole message, or raise Refusal."""
    return _Message(view, gather(lines)).reading()


class _Message:
    def __init__(self, view: State, blocks: list[Block]) -> None:
        self.view, self.seat = view, view.my_seat
        self.planner = Planner(view)
        self.echo: list[str] = []
        self.notes: list[Event] = []
        self.filed: list[o.Order] = []
        self.blocks: dict[int, Block] = {}  # by the id of the order read from each
        self.orders = {id(b): _READERS[b.kind](view, b) for b in blocks if b.kind in _READERS}
        for block in blocks:
            if block.kind in HEADINGS:
                self.echo.append(self.planner.heading(block.head))
            elif block.kind in notes.QUESTIONS:
                self._ask(block)
            elif block.kind == "place":
                self._add(self._place(block), block)
            else:
                self._add(self.orders[id(block)], block)
                if block.kind == "accept" and block.parts("spot", "shift"):
                    self._add(self._place(block), block)

    def _ask(self, block: Block) -> None:
        """A question is answered once, however often a mail puts it."""
        if (echo := notes.question(block)) not in self.echo:
            self.echo.append(echo)
            self.notes.append(notes.answer(self.view, self.seat, block))

    def _add(self, order: o.Order, block: Block) -> None:
        self.filed.append(order)
        self.blocks[id(order)] = block
        is_now = self.planner.add(order, block.head)
        said = [f"{'NOW' if is_now else 'LATER'}: {wording.describe(self.view, order)}"]
        said += ["not privileged"] * bool(block.parts("unprivileged"))
        said += [f"take {n} MB" for n in block.head.numbers() if block.kind == "sit_out"]
        if isinstance(order, o.Declare | o.Respond | o.Standing) and order.response:
            said += without_effect(block.parts("reply", "attack", "attack_more"), order.response)
        self.echo.append("; ".join(dict.fromkeys(said)))
        if stated := "; ".join(map(figures.as_written, block.parts("figure"))):
            # Figures that disagree have the mail refused, or stop the plan when their time comes.
            verdict = "agree with mine" if is_now else "will be compared with mine then"
            self.echo.append(f"Your figures {verdict}: {stated}")

    def _place(self, block: Block) -> o.Order:
        """A Place is for a group that is won or to be won, or else for one that comes by trade."""
        view, line = self.view, block.head
        captured = view.capture.card if view.capture and view.turn.seat == self.seat else ""
        named = [str(child) for child in line.tree.children if isinstance(child, Token)]
        card = named[0] if named else self.planner.target or captured
        place = turns.placing(card, block)
        sought = [
            d.target
            for d in self.orders.values()
            if isinstance(d, o.Declare) and d.aim == "control"
        ]
        if view.attack and view.attack.attacker == self.seat and view.attack.aim == "control":
            sought.append(view.attack.target)
        if card and card in (captured, *sought) and block.kind == "place":
            return turns.only(place, line, money=True)
        terms = [d.terms for d in self.orders.values() if isinstance(d, o.Deal)]
        for agreed in terms + [proposal.terms for proposal in view.book]:
            if any((h.what, h.receiver) == (card, self.seat) for h in groups_in(agreed)):
                return o.Berth(turns.only(place, line, losing=True))
        hint = f"Place {captured}." if captured else "To shift a group that you hold, write Move."
        raise Refusal(f"Place is for a group that you win or trade for. {hint}", line)

    def reading(self) -> Reading[o.Mail]:
        mail = self.planner.mail()
        if mail == o.Mail():
            return Reading(None, self.echo, notes=self.notes)
        # A trade may happen the moment it is agreed, so its places must be known by then.
        now = tuple(sorted(mail.now, key=lambda order: not isinstance(order, o.Berth)))
        after = self._rehearse(now)
        if mail.plan:
            self._foresee(after, mail.plan, binding=True)
        if mail.next_turn:
            self._foresee(lookahead.as_next_turn(after, self.seat), mail.next_turn, binding=False)
        self._sum_up(after, mail)
        orders = o.Mail(now, mail.plan, mail.next_turn)
        accepts = [d.terms for d in self.filed if isinstance(d, o.Deal) and d.how == "accept"]
        return Reading(orders, self.echo, self._answers(now), self.notes, accepts)

    def _rehearse(self, now: Sequence[o.Order]) -> State:
        state = self.view
        for order in now:
            try:
                before, state = state, dispatch.perform(state, self.seat, order).state
            except Illegal as illegal:
                raise self._refusal(order, illegal) from None
            self.notes += notes.cautions(before, state, self.seat, order)
        return state

    def _foresee(self, state: State, plan: o.Plan, *, binding: bool) -> None:
        for order, illegal, always in lookahead.snags(state, self.seat, plan):
            if always and binding and not illegal.for_now:
                raise self._refusal(order, illegal)
            said = wording.describe(state, order)
            self.notes.append(
                tell(self.seat, "snag", order=said, why=illegal.reason, always=always)
            )

    def _sum_up(self, after: State, mail: o.Mail) -> None:
        seat, turn, was = self.seat, after.turn, self.view.dossiers[self.seat]
        acted = any(map(dispatch.needs_turn, mail.now))
        if was.plan and (acted or mail.plan):
            self.notes.append(tell(seat, "replaces", what="plan for this turn"))
        if was.next_turn and mail.next_turn is not None:
            self.notes.append(tell(seat, "replaces", what="plan for your next turn"))
        if acted and turn.stage == "acting":
            left = {"actions": turn.actions_left, "transfers": turn.transfers_left}
            self.notes.append(tell(seat, "left_to_do", **left))
        placed = [order.card for order in self.filed if isinstance(order, o.Place)]
        for order in self.filed if mail.plan or mail.next_turn else ():
            if (
                isinstance(order, o.Declare)
                and order.aim == "control"
                and order.target not in placed
            ):
                self.notes.append(tell(seat, "unplaced", card=order.target))
        responded = any(isinstance(order, o.Respond) for order in mail.now)
        counter = after.dossiers[seat].counter
        shut_out = (
            after.attack and not after.attack.admits(seat) and not (counter and counter.cards)
        )
        if responded and shut_out:
            self.notes.append(tell(seat, "shut_out"))

    def _answers(self, now: Sequence[o.Order]) -> list[str]:
        kinds = set()
        for order in now:
            if isinstance(order, o.Respond | o.Arm | o.Counter) or order == o.CALL_OFF:
                kinds |= {"respond", "interfere"}
            elif dispatch.needs_turn(order):
                kinds |= {"act", "place"}
        asking = questions(self.view) if kinds else []
        return [
            prompt.id for prompt in asking if prompt.kind in kinds and self.seat in prompt.asked
        ]

    def _refusal(self, order: o.Order, illegal: Illegal) -> Refusal:
        block = self.blocks[id(order)]
        for line in block.lines:
            for token in line.tree.scan_values(lambda value: value == illegal.about):
                return Refusal(illegal.reason, line, token)
        return Refusal(illegal.reason, block.head)
