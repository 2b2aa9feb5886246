"""The French of the messages about bots and endgames."""

FRENCH = {
    "an endgame needs two players, not {count}": "une fin de partie se calcule à deux joueurs, pas à {count}",
    "an endgame needs an empty bag, and it holds {count} tiles": (
        "une fin de partie se calcule pioche vide, or il y reste {count} jetons"
    ),
    "an endgame needs every sign to be known, and {count} are face down": (
        "une fin de partie se calcule tous signes connus, or {count} sont face cachée"
    ),
}
