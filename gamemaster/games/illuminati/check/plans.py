"""Sorting a message's orders into those for now and those for later, with their branches."""

from dataclasses import dataclass, field

from gamemaster.api import Line, Refusal
from gamemaster.games.illuminati import orders as o
from gamemaster.games.illuminati.rules.dispatch import needs_turn
from gamemaster.games.illuminati.state import State

_ABOUT_THIS_ATTACK = (o.Respond, o.Arm, o.Counter)


@dataclass(slots=True)
class _Fork:
    """The branches of one attack, as they are being written."""

    target: str
    branches: "dict[bool, list[o.Order | _Fork]]" = field(default_factory=dict)
    outcome: bool = True  # the branch that is open


def _frozen(steps: "list[o.Order | _Fork]") -> o.Plan:
    return tuple(
        o.Fork(_frozen(s.branches.get(True, [])), _frozen(s.branches.get(False, [])))
        if isinstance(s, _Fork)
        else s
        for s in steps
    )


class Planner:
    """Takes orders and headings in written order."""

    def __init__(self, view: State) -> None:
        mine = view.attack and view.attack.attacker == view.me
        self.now: list[o.Order] = []
        self.target = view.attack.target if view.attack and mine else ""  # of the latest attack
        self._plan: list[o.Order | _Fork] = []
        self._next_turn: list[o.Order | _Fork] | None = None
        self._forks: list[_Fork] = []  # those still open, the innermost last
        self._headed = False

    def add(self, order: o.Order, line: Line) -> bool:
        """File an order. Returns whether it is for now."""
        waiting = bool(self.target) or self._next_turn is not None
        calls_off = order == o.CALL_OFF
        if self._headed and (calls_off or isinstance(order, _ABOUT_THIS_ATTACK)):
            raise Refusal("This is about the pending attack, so put it above the branches.", line)
        if calls_off and self.target and line.value("GROUP") not in (None, self.target):
            raise Refusal(f"Your attack is on {self.target}.", line, line.token("GROUP"))
        is_now = not self._headed and not (waiting and needs_turn(order))
        if is_now:
            self.now.append(order)
        else:
            self._steps().append(order)
        if isinstance(order, o.Declare):
            self.target = order.target
        elif calls_off and not self._plan and self._next_turn is None:
            self.target = ""
        return is_now

    def heading(self, line: Line) -> str:
        """Open a branch or a section. Returns how it was read."""
        if line.kind == "next_turn":
            if self._next_turn is not None:
                raise Refusal("A plan reaches one turn ahead, so this heading comes once.", line)
            self._next_turn, self._forks, self._headed, self.target = [], [], False, ""
            return "Next turn:"
        if not self.target:
            raise Refusal("A branch follows an attack of your own. Declare it above this.", line)
        self._headed = True
        if line.kind == "either_way":
            target = self._forks.pop().target if self._forks else self.target
            return f"However the attack on {target} ends:"
        fork = self._fork_for(line)
        fork.outcome = not fork.outcome if line.kind == "otherwise" else line.kind == "if_success"
        fork.branches[fork.outcome] = []
        return f"If the attack on {fork.target} {'succeeds' if fork.outcome else 'fails'}:"

    def _fork_for(self, line: Line) -> _Fork:
        """The innermost open fork that lacks this branch, or else a new one."""
        for depth in reversed(range(len(self._forks))):
            fork = self._forks[depth]
            wanted = not fork.outcome if line.kind == "otherwise" else line.kind == "if_success"
            if wanted not in fork.branches:
                del self._forks[depth + 1 :]
                return fork
            if any(isinstance(step, o.Declare) for step in fork.branches[fork.outcome]):
                break
        steps = self._steps()
        if line.kind == "otherwise":
            raise Refusal('Write "If it succeeds:" or "If it fails:" here.', line)
        if self._forks and not any(isinstance(step, o.Declare) for step in steps):
            raise Refusal("That attack already has this branch. Put its orders together.", line)
        steps.append(fork := _Fork(self.target))
        self._forks.append(fork)
        return fork

    def _steps(self) -> "list[o.Order | _Fork]":
        if self._forks:
            return self._forks[-1].branches[self._forks[-1].outcome]
        return self._plan if self._next_turn is None else self._next_turn

    def mail(self) -> o.Mail:
        """The whole message."""
        next_turn = None if self._next_turn is None else _frozen(self._next_turn)
        return o.Mail(tuple(self.now), _frozen(self._plan) or None, next_turn)
