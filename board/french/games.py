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
        "la partie est au format {version}, et cette version s'arrête au {known} : mettez calcula à jour"
    ),
    "only a bare pass under turn_seconds can be late": (
        "seul un tour passé sans échange, avec turn_seconds, peut être hors délai"
    ),
    "{move} scores {score}, not {written}": "{move} marque {score}, et non {written}",
    "a list of {count} names": "une liste de {count} noms",
    "a Game": "un objet Game",
    "{feature} needs more packages: in calcula's checkout, run pip install '.[{extra}]'": (
        "{feature} demande d'autres paquets : dans le dossier de calcula, lancez pip install '.[{extra}]'"
    ),
    # The commands' help.
    "How much a bot may search for each move.": "L'effort de recherche permis à un robot pour chaque coup.",
    "Rank by this bot's judgement.": "Classe selon le jugement de ce robot.",
    "Fixes the bot's random choices.": "Fixe les choix aléatoires du robot.",
    "The rules, as in 'cap=999 G'.": "Les règles, par exemple 'cap=999 G'.",
    "Print the result as JSON, and nothing else.": "Affiche le résultat en JSON, et rien d'autre.",
    "In turn order: human, a Name, easy, medium (the default rival), greedy, equity or sim.": (
        "Dans l'ordre : humain, un Nom, easy, medium (adversaire par défaut), greedy, equity ou sim."
    ),
    "Fixes the draws; by default, they are random.": "Fixe la pioche ; par défaut, elle est aléatoire.",
    "Keep the game in this file, not in game-N.json.": (
        "Garde la partie dans ce fichier, et non dans game-N.json."
    ),
    "Go on with a saved game.": "Reprend une partie enregistrée.",
    "A saved game; - is standard input.": "Une partie enregistrée ; - est l'entrée standard.",
    "Who judges; greedy goes by the score alone.": "Qui juge ; greedy ne regarde que le score.",
    "The longest time to spend on one turn.": "La durée maximale consacrée à un tour.",
    "Also save a plot, as .svg, .png or .pdf.": "Enregistre aussi un graphique, en .svg, .png ou .pdf.",
    "easy, medium, greedy, equity, sim, FILE.py:Name or module:Name.": (
        "easy, medium, greedy, equity, sim, FICHIER.py:Nom ou module:Nom."
    ),
    "The bot that it is measured against.": "Le robot auquel il se mesure.",
    "How many games: two for each deal.": "Nombre de parties : deux par donne.",
    "Fixes every deal, and every choice of the bots.": (
        "Fixe toutes les donnes, et tous les choix des robots."
    ),
    "Keep the results in this file, or go on from it.": (
        "Garde les résultats dans ce fichier, ou repart de lui."
    ),
    "How many processes; by default, one for each core.": "Nombre de processus ; par défaut, un par cœur.",
    "Play on the Dask cluster at this address.": "Joue sur la grappe Dask de cette adresse.",
    # A bot's advice.
    "--{name} needs --bot": "--{name} demande --bot",
    "a bot makes its own search: --bot takes no --{name}": (
        "un robot mène sa propre recherche : --bot ne prend pas --{name}"
    ),
    "{bot} plays:": "{bot} joue :",
    "It fears {move}, which scores {score}.": "Il craint {move}, qui marque {score}.",
    "fears {move} ({score})": "craint {move} ({score})",
    "value": "valeur",
    "95% interval": "intervalle à 95 %",
    "playouts": "simulations",
    "score": "score",
    "{low:+} to {high:+}": "{low:+} à {high:+}",
    "A value is the score, plus the tiles kept, less what the move opens: an estimate.": (
        "La valeur est le score, plus les jetons gardés, moins ce que le coup ouvre : une estimation."
    ),
    "A value is the margin that the mover can expect to gain over the next turns: an estimate.": (
        "La valeur est l'écart que le joueur peut espérer gagner aux prochains tours : une estimation."
    ),
    "It keeps its first choice unless another is significantly better.": (
        "Il garde son premier choix, sauf si un autre est significativement meilleur."
    ),
    "The endgame is solved exactly: best play gains a margin of {margin:+}.": (
        "La finale est résolue exactement : le meilleur jeu gagne un écart de {margin:+}."
    ),
    "The endgame is not solved: a margin of {margin:+} is only an estimate.": (
        "La finale n'est pas résolue : l'écart de {margin:+} n'est qu'une estimation."
    ),
    " mover   ": " joueur    ",
    " opponent": " adversaire",
    # The terminal game.
    "a saved game has its own --rules and --seed": "une partie enregistrée a ses propres --rules et --seed",
    "the saved game has {count} players, not {given}": (
        "la partie enregistrée compte {count} joueurs, et non {given}"
    ),
    "there is no player {name}: {advice} (a person's name starts with a capital)": (
        "il n'y a pas de joueur {name} : {advice} (le nom d'une personne prend une majuscule)"
    ),
    "Player {number}": "Joueur {number}",
    "{path} exists: name another file, or go on with a saved game by --resume": (
        "{path} existe : choisissez un autre fichier, ou reprenez une partie enregistrée avec --resume"
    ),
    "Saved in {path}.": "Partie enregistrée dans {path}.",
    "The game is saved. Next:": "La partie est enregistrée. Pour la suite :",
    "The game is not saved. To keep it, copy this to a file:": (
        "La partie n'est pas enregistrée. Pour la garder, copiez ceci dans un fichier :"
    ),
    "Type a move such as A1 {direction} 2+3=5, or help.": (
        "Tapez un coup, comme A1 {direction} 2+3=5, ou aide."
    ),
    "That is not allowed:": "Ce n'est pas permis :",
    " plays {move} and scores {score}.": " joue {move} et marque {score}.",
    " takes the joker on {square},": " prend le joker en {square},",
    " passes.": " passe.",
    " passes and exchanges {count}.": " passe et change {count} de ses jetons.",
    " took too long, and loses the turn.": " a dépassé le temps, et perd son tour.",
    "in the bag: {count}": "dans le sac : {count}",
    "bag: {tiles}": "sac : {tiles}",
    "signs left: {signs}": "signes restants : {signs}",
    "{name} holds {tiles}": "{name} a {tiles}",
    "Your rack:": "Votre chevalet :",
    "The game is over: everyone keeps passing.": "La partie est finie : tout le monde passe.",
    "The game is over: the digits are used up.": "La partie est finie : les chiffres sont épuisés.",
    "Your total is {score}.": "Votre total est de {score}.",
    "{name} wins with {score}.": "{name} gagne avec {score}.",
    "{names} share the win with {score}.": "{names} gagnent à égalité avec {score}.",
    "C1 down 1x9=9": "C1 vertical 1x9=9",
    "Play a line: first square, direction, all its symbols.": (
        "Joue une ligne : première case, sens, tous ses symboles."
    ),
    "C1 down 1x?9=9": "C1 vertical 1x?9=9",
    "The same, with a joker for the first 9.": "De même, avec un joker pour le premier 9.",
    "swap C3": "échange C3",
    "Take the joker on C3 for its digit, then play.": (
        "Prend le joker en C3 contre son chiffre, avant de jouer."
    ),
    "pass 07": "passe 07",
    "Pass and exchange two tiles; by default, your lowest.": (
        "Passe et change deux jetons ; par défaut, les plus bas."
    ),
    "pass 07+-": "passe 07+-",
    "Also exchange up to two signs.": "Change aussi jusqu'à deux signes.",
    "hint": "indice",
    "Get a hint. Ask again, up to four times, for more.": "Donne un indice, plus précis à chaque demande.",
    "undo": "annuler",
    "Take back the last turn that a person played.": "Reprend le dernier tour joué par une personne.",
    "board": "plateau",
    "Show the table again.": "Montre à nouveau la table.",
    "save FILE": "enregistrer FICHIER",
    "Save in this file from now on, after every turn.": "Enregistre désormais chaque tour dans ce fichier.",
    "quit": "quitter",
    "Leave; --resume goes on later.": "Quitte ; --resume reprendra plus tard.",
    "Name {count} to draw, or press Enter to draw blind: ": (
        "Choisissez-en {count} à piocher, ou Entrée pour piocher au hasard : "
    ),
    "{name}, press Enter to see your rack. ": "{name}, appuyez sur Entrée pour voir votre chevalet. ",
    # Reviews.
    "--plot would overwrite the game's own file": "--plot écraserait le fichier de la partie",
    "a file name that ends in {ends}": "un nom de fichier qui finit par {ends}",
    "turn": "tour",
    "player": "joueur",
    "rack": "chevalet",
    "lost": "perdu",
    "best": "meilleur",
    "total": "total",
    " (too late)": " (hors délai)",
    " (search cut short)": " (recherche écourtée)",
    ": {score} points, {loss:.0f} lost; best on {best} of {turns} turns": (
        " : {score} points, {loss:.0f} perdus ; meilleur coup à {best} tours sur {turns}"
    ),
    "Losses are estimates, as {bot} judges each turn.": (
        "Les pertes sont des estimations, selon le jugement de {bot}."
    ),
    "The review is incomplete: a search was cut short.": (
        "L'analyse est incomplète : une recherche a été écourtée."
    ),
    "score (log scale)": "score (échelle log)",
    "lost, by {bot}'s judgement": "perdu, selon {bot}",
    "score of the best action": "score du meilleur coup",
    # The arena.
    "{first} against {second}, {games} games: {wins} won, {draws} drawn, {losses} lost": (
        "{first} contre {second}, {games} parties : {wins} gagnées, {draws} nulles, {losses} perdues"
    ),
    "Win rate: {rate:.1%}": "Taux de victoire : {rate:.1%}",
    "(95% interval: {low:.1%} to {high:.1%})": "(intervalle à 95% : de {low:.1%} à {high:.1%})",
    "Mean margin: {margin:+.0f} ({ours:.0f} to {theirs:.0f})": (
        "Écart moyen : {margin:+.0f} ({ours:.0f} à {theirs:.0f})"
    ),
    "wins {rate:.1%} ({low:.1%} to {high:.1%})": "gagne {rate:.1%} (de {low:.1%} à {high:.1%})",
    "The run is incomplete.": "La série est incomplète.",
    "{count} games are kept in {path}. The same command goes on from there.": (
        "{count} parties sont gardées dans {path}. La même commande repartira de là."
    ),
    "--jobs is for local processes: a cluster has its own workers": (
        "--jobs vaut pour les processus locaux : une grappe a ses propres processus"
    ),
    "an even number, since games come in pairs": "un nombre pair, car les parties vont par deux",
    "there is no bot {name}: {advice} (or give your own as FILE.py:Name or module:Name)": (
        "il n'y a pas de robot {name} : {advice} (ou donnez le vôtre : FICHIER.py:Nom ou module:Nom)"
    ),
    "the bot {name} cannot be loaded: {cause}": "le robot {name} ne peut pas être chargé : {cause}",
    "{home} defines no {name}": "{home} ne définit pas {name}",
    "{name} is not a bot: it has no method choose(view, seed)": (
        "{name} n'est pas un robot : il n'a pas de méthode choose(view, seed)"
    ),
    "{cause} ({file}, line {line})": "{cause} ({file}, ligne {line})",
    "in pair {pair}, at turn {turn}, the bot {name} {what}": (
        "dans la paire {pair}, au tour {turn}, le robot {name} {what}"
    ),
    "crashed with {cause}": "a échoué sur {cause}",
    "chose an action that is refused: {cause}": "a choisi une action refusée : {cause}",
    "The bot was given this view, and the seed {seed}:": "Le robot a reçu cette vue, et la graine {seed} :",
    "cannot add results to {path}: {cause}. It is unchanged; name another file": (
        "impossible d'ajouter des résultats à {path} : {cause}. Il est intact ; choisissez un autre fichier"
    ),
    "it has {name} {theirs}, and this run has {ours}": "{name} y vaut {theirs}, et {ours} pour cette série",
    "it holds something other than an arena's results": (
        "il contient autre chose que les résultats d'une arène"
    ),
    "it is not an ordinary file": "ce n'est pas un fichier ordinaire",
    "a bot has been edited since": "un robot a été modifié depuis",
    "another arena is writing to it": "une autre arène y écrit",
    "line {line} is damaged: {cause}": "la ligne {line} est abîmée : {cause}",
    "its seed is not that of pair {pair}": "sa graine n'est pas celle de la paire {pair}",
    "pair {pair} already has other scores": "la paire {pair} a déjà d'autres scores",
    "a worker has calcula {theirs}, not {ours}": "un processus a calcula {theirs}, et non {ours}",
    "a worker process died: a bot may have ended it, or run out of memory": (
        "un processus est mort : un robot l'a peut-être arrêté, ou a manqué de mémoire"
    ),
    "a Dask scheduler's address, or a Client": "l'adresse d'un ordonnanceur Dask, ou un Client",
    "the Dask cluster failed: {cause}": "la grappe Dask a échoué : {cause}",
    "its scheduler has gone, or has cancelled the games": (
        "son ordonnanceur a disparu, ou a annulé les parties"
    ),
}
