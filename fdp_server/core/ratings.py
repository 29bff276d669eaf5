"""Ratings from final places, by openskill's Plackett-Luce model."""

from collections.abc import Sequence

from fdp_server.core.records import Skill

PROVISIONAL_MATCHES = 20


def rating(mu: float) -> int:
    """What players see. It is the estimate itself, so that last place always costs."""
    return round(1500 + 30 * (mu - Skill().mu))


def rate(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    teams = [[model.rating(skill.mu, skill.sigma)] for skill in skills]
    rated = model.rate(teams, ranks=[float(place) for place in places])
    return [
        Skill(after.mu, after.sigma, before.matches + 1)
        for before, (after,) in zip(skills, rated, strict=True)
    ]
