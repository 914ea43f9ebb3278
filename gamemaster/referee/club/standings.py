"""The club's standings and the seasons' tables. This only reads, and gives no address."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy.orm import Session

from gamemaster.games.registry import find_game, game_names
from gamemaster.referee.club import scoring
from gamemaster.referee.club.scoring import Reliability
from gamemaster.store.club import results, seasons
from gamemaster.store.club.results import Finished
from gamemaster.store.tables import Membership, Season, Stage


@dataclass(frozen=True, slots=True)
class Player:
    person: int
    name: str
    rank: int | None  # None, like the rating, until they have finished a rated game
    rating: int | None
    played: int
    won: int
    reliability: Reliability  # over every kind of game


@dataclass(frozen=True, slots=True)
class Ladder:
    """The players of one kind of game, the best first."""

    kind: str
    title: str
    players: Sequence[Player]


@dataclass(frozen=True, slots=True)
class Entrant:
    person: int
    name: str
    rank: int
    points: int
    played: int
    won: int
    left: bool


@dataclass(frozen=True, slots=True)
class SeasonTable:
    name: str
    title: str  # of its game
    stage: str  # lobby, running or finished
    round: int
    rounds: int
    entrants: Sequence[Entrant]
    awaited: Sequence[str]  # who has not answered the invitation, until the season starts
    champions: Sequence[str]
    games: Sequence[tuple[int, str]]  # each name after its round


def standings(session: Session) -> list[Ladder]:
    """A ladder for each kind of game that people have finished, the most played first."""
    games, names = results.finished(session), distinct_names(session)
    records = scoring.reliabilities(games)
    ladders = [
        _ladder(kind, [game for game in games if game.kind == kind], names, records)
        for kind, _ in Counter(game.kind for game in games).most_common()
    ]
    return [ladder for ladder in ladders if ladder.players]


def season_table(session: Session, season: Season) -> SeasonTable:
    members, names = seasons.members(session, season), distinct_names(session)
    points, won, played = scoring.season_totals(results.finished(session, season.id))
    merits = {
        m.person_id: (m.status == Membership.IN, points[m.person_id], won[m.person_id])
        for m in members
        if m.status == Membership.IN or played[m.person_id]
    }
    # The forgotten are ranked and then left out, so that no title passes to the runner-up.
    ranks = {who: 1 + sum(other > own for other in merits.values()) for who, own in merits.items()}
    entrants = [
        Entrant(who, names[who], rank, points[who], played[who], won[who], not merits[who][0])
        for who, rank in sorted(ranks.items(), key=lambda pair: pair[1])
        if who in names
    ]
    over = season.stage == Stage.FINISHED
    is_open = season.stage == Stage.LOBBY
    awaited = [m.person_id for m in members if m.status == Membership.INVITED and is_open]
    return SeasonTable(
        season.name,
        title_of(season.kind),
        season.stage,
        season.round,
        season.rounds,
        entrants,
        [names[who] for who in awaited if who in names],
        [
            each.name
            for each in entrants
            if over and each.rank == 1 and each.points and not each.left
        ],
        seasons.game_names(session, season),
    )


def distinct_names(session: Session) -> dict[int, str]:
    """By person. Of two who are called Ann, the later is "Ann (2)"."""
    seen, distinct = Counter[str](), {}
    for person, name in results.names(session).items():
        seen[key := name.casefold()] += 1
        distinct[person] = name if seen[key] == 1 else f"{name} ({seen[key]})"
    return distinct


def title_of(kind: str) -> str:
    """Results outlast a game's plug-in."""
    return find_game(kind).spec.title if kind in game_names() else kind


def _ladder(
    kind: str,
    games: Sequence[Finished],
    names: Mapping[int, str],
    records: Mapping[int, Reliability],
) -> Ladder:
    ratings = {who: rating for who, rating in scoring.ratings(games).items() if who in names}
    parts = [(game.result, each) for game in scoring.played_out(games) for each in game.people]
    played = Counter(each.person_id for _, each in parts)
    won = Counter(each.person_id for result, each in parts if scoring.has_won(result, each))
    ranks = {who: 1 + sum(r > own for r in ratings.values()) for who, own in ratings.items()}
    players = [
        Player(
            who, names[who], ranks.get(who), ratings.get(who), played[who], won[who], records[who]
        )
        for who in {each.person_id for game in games for each in game.people} & names.keys()
    ]
    players.sort(key=lambda each: (each.rank is None, each.rank, -each.won, each.name))
    return Ladder(kind, title_of(kind), players)
