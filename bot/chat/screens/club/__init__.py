"""What a whole server does together: tournaments, seasons, the weekly game and moderation."""
