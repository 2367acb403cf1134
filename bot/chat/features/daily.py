"""`/stud`."""

from bot.chat.inbound.feature import Feature

feature = Feature()
