"""Matches between players of known strength, with no server."""

from fdp.bots import make_bot
from fdp.game import apply, move, new_match, shuffle, view


def play(rules, random, slips):
    """Each seat plays as `medium`, but at random in its share `slips` of its choices."""
    state, actions, bot = new_match(rules, len(slips)), [], make_bot("medium")
    while state.phase != "over":
        if state.to_act is None:
            actions.append(shuffle(state, random))
        elif len(state.legal()) == 1 or random.random() < slips[state.to_act]:
            actions.append(move(state, random.choice(state.legal())))
        else:
            actions.append(move(state, bot.choose(view(state, state.to_act))))
        state = apply(state, actions[-1])
    return state, actions
