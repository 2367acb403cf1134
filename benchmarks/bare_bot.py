"""The baseline for load.py: a discord.py bot that only acknowledges."""

import os

import discord
import yarl

discord.http.Route.BASE = os.environ["DISCORD_API_URL"]
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DISCORD_GATEWAY_URL"])
client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), shard_count=1)


@client.event
async def on_ready() -> None:
    print("Ready to deal nothing.", flush=True)


@client.event
async def on_interaction(interaction: discord.Interaction) -> None:
    await interaction.response.defer()


client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
