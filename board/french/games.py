"""The French of the messages about whole games, the arena and reviews."""

FRENCH: dict[str, str] = {
    # The commands.
    "Play a game in the terminal, against bots or people.": (
        "Jouer une partie dans le terminal, contre des robots ou des personnes."
    ),
    "Compare each turn of a saved game with the best.": (
        "Comparer chaque tour d'une partie enregistrée au meilleur coup."
    ),
    "Measure one bot against another, over paired games.": (
        "Mesurer un robot à un autre, sur des paires de parties."
    ),
    "Solve the twelve CalculoDingo card games.": "Résoudre les douze jeux de cartes CalculoDingo.",
    "Answer JSON queries, one a line, on standard input.": (
        "Répondre aux requêtes JSON, une par ligne, sur l'entrée standard."
    ),
    "Serve the web page and the HTTP interface.": "Servir la page web et l'interface HTTP.",
}
