"""Random house rules, for the tests that must hold under all of them."""

HOUSE_RULES = {
    "limit": [3, 5],
    "winners": [1, 2, 3],
    "manilhas": ["vira", "fixed"],
    "ties": ["void", "last_wins", "cancel", "suit"],
    "dealer_hook": [False, True],
    "progression": ["restart", "up_down"],
    "max_cards": [None, None, 2, 3, 7, 20],
    "indiozinho": [False, True],
    "all_out": ["nobody_wins", "closest_stay"],
    "penalty": ["difference", "flat"],
}


def random_settings(random):
    return {key: random.choice(values) for key, values in HOUSE_RULES.items()}
