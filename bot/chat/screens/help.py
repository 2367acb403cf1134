"""The game on one screen."""

from render.text.poker_terms import PLAY_CHIPS

HELP = f"""\
## Seven-card stud
You get seven cards, and your best five play. Most chips after the last hand wins.
**The deal.** All ante. Two cards come down and one up, then three more up, then one down, \
with betting after each. Tap **My cards** to see yours.
**Betting.** The lowest up card must *bring in*; *completing* makes that a full bet. \
Later the best hand showing speaks first. Bets are fixed: small twice, then big.
**Hands, best first**
1. Straight flush `9 8 7 6 5` of one suit
2. Four of a kind `Q Q Q Q 4`
3. Full house `5 5 5 7 7`
4. Flush `A J 8 4 2` of one suit
5. Straight `8 7 6 5 4`
6. Three of a kind `J J J 9 2`
7. Two pair `K K 4 4 9`
8. Pair `A A 9 6 3`
9. High card `A Q 9 6 3`

`/stud open` for friends, `/stud solo` for the computer. Their `game` option has Razz, Hi-Lo, \
wild cards and more. At a table: `/stud table`, `/stud history`, `/stud voice`, \
`/stud leave`, `/stud close`. Yours: `/stud settings` (with words only), `/stud stats`, \
`/stud leaderboard`, `/stud forget`.
-# {PLAY_CHIPS}"""
