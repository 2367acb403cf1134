"""One module for each thing that a person can do, with its commands and handlers."""

from bot.chat.features import (
    coaching,
    forgetting,
    help,
    history,
    hosting,
    house_rules,
    lobby,
    more,
    opening,
    playing,
    preferences,
    scores,
)

FEATURES = [
    opening.feature,
    lobby.feature,
    playing.feature,
    more.feature,
    hosting.feature,
    house_rules.feature,
    coaching.feature,
    history.feature,
    scores.feature,
    preferences.feature,
    forgetting.feature,
    help.feature,
]
