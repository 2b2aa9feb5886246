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
    # Games.
    "the first sum takes 3 digits, but rack_size is {size}": (
        "la première opération demande 3 chiffres, mais rack_size vaut {size}"
    ),
    "a sum needs an operator, but max_operators is 0": (
        "une opération demande un opérateur, mais max_operators vaut 0"
    ),
    "a sum needs an operator and an =, but the box lacks one": (
        "une opération demande un opérateur et un =, mais l'un d'eux manque dans la boîte"
    ),
    "the deal takes {needed} digits and jokers, but the box holds {count}": (
        "la donne demande {needed} chiffres et jokers, mais la boîte en contient {count}"
    ),
    "the deal takes {needed} signs, but the box holds {count}": (
        "la donne demande {needed} signes, mais la boîte en contient {count}"
    ),
    "no sum from this box keeps to a cap of {cap}": (
        "aucune opération tirée de cette boîte ne respecte un plafond de {cap}"
    ),
    "no game can be played under these rules: {cause}": (
        "aucune partie n'est possible avec ces règles : {cause}"
    ),
    "a number of seconds, 0 or more": "un nombre de secondes, positif ou nul",
    "there is no turn to undo": "il n'y a aucun tour à annuler",
    "the game is over": "la partie est finie",
    "players choose what they draw only under the open_bag option": (
        "on ne choisit sa pioche qu'avec l'option open_bag"
    ),
    "this turn draws {count} tiles at most": "ce tour pioche {count} jetons au plus",
    "the bag is short of {tiles}": "il manque {tiles} dans le sac",
    "turn {number} of the game does not replay: {cause}": (
        "le tour {number} de la partie ne se rejoue pas : {cause}"
    ),
    "this is not a saved game: it has no version": (
        "ce n'est pas une partie enregistrée : il manque la version"
    ),
    "this is not a saved game, which is a JSON object": (
        "ce n'est pas une partie enregistrée, qui est un objet JSON"
    ),
    "the game is in format {version}, and this release reads up to {known}: upgrade calcula": (
        "la partie est au format {version}, et cette version lit jusqu'au format {known} : mettez calcula à jour"
    ),
    "only a bare pass under turn_seconds can be late": (
        "seul un tour passé sans échange, avec turn_seconds, peut être hors délai"
    ),
    "{move} scores {score}, not {written}": "{move} marque {score}, et non {written}",
}
