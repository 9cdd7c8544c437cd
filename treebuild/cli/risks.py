"""What could lose the game, in words."""

from treebuild.player import BoardsPlayer, Player

_REASONS = {
    "forced": "this tree's fixed first guesses pass it up",
    "objective": "this tree's objective ignores answers that weigh nothing",
    "search": "the search for this plan was not exact",
}


def risk(player: Player | BoardsPlayer) -> str:
    """Empty unless a promise is broken or a candidate may come too late."""
    if isinstance(player, BoardsPlayer):
        return _on_boards(player)
    game, promise = player.game, player.promise()
    words = "every accepted word" if game.rules.never_lose else "every answer"
    words += f" but {game.listing(game.rules.given_up, 3)}" * bool(game.rules.given_up)
    instead = promise["instead"] and game.shown(promise["instead"])
    if promise["guarantee"] == "kept":
        lines = []
    elif promise["guarantee"] == "lost":
        lines = [f"No plan can now be sure to solve {words} in time."]
    elif promise["guarantee"] == "unknown":
        lines = [
            f"No plan was found that is sure to solve {words} in time, though there may be one."
        ]
        lines += [f"Opening with {instead} is sure to."] * bool(instead)
    elif promise["why"] == "opener":
        lines = [
            f"{game.shown(player.guess)} gives up the guarantee to solve {words} in time.",
            f"Opening with {instead} keeps it.",
        ]
    else:
        lines = [
            f"The guarantee is waived: {_REASONS[promise['why']]}.",
            f"Playing {instead} would be sure to solve {words} in time.",
        ]
    # The first word waits for no plan, and while the promise is kept no answer comes late.
    if (player.rows or player.follows_tree) and (lines or any(player.off_list)):
        figures = player.figures()
        chance, fitting = figures["chance_of_losing"], figures["left"] + figures["others"]
        late = f"This plan is too late for {figures['at_risk']:,} of the {fitting:,} words"
        odds = f": a {chance:.1%} chance of losing." if chance else ", but for no likely one."
        lines += [f"{late} that fit{odds}"] * bool(lines or chance)
    return "\n".join(lines)


def _on_boards(player: BoardsPlayer) -> str:
    figures = player.figures()
    chance = figures["chance_of_losing"]
    odds = f" This play has a {chance:.1%} chance of losing." if chance else ""
    return {
        "lost": f"No plan can now be sure to solve every board in time.{odds}",
        "waived": f"This word gives up a sure win, which {figures['instead']} would keep.",
    }.get(figures["guarantee"], odds.strip())
