"""The French of the messages about positions, moves and searches."""

FRENCH = {
    # Command-line help
    "The position, as text or JSON; - is standard input.": (
        "La position, en texte ou en JSON ; - est l'entrée standard."
    ),
    "Replace the file's rack; ? is a joker.": "Remplace le chevalet du fichier ; ? est un joker.",
    "Add to the file's rules, as in 'cap=999 G'.": "S'ajoute aux règles du fichier, par exemple 'cap=999 G'.",
    "Print the engine's reply as JSON, and nothing else.": (
        "Affiche la réponse du moteur en JSON, et rien d'autre."
    ),
    "The language; by default, the locale's.": "La langue ; par défaut, celle du système.",
    "Treat old mistakes on the board as warnings.": (
        "Traite les anciennes erreurs du plateau en avertissements."
    ),
    "Also save a picture.": "Enregistre aussi une image.",
    "Stop after this long, with what was found.": "S'arrête après cette durée, avec ce qui a été trouvé.",
    "Search on this many threads.": "Nombre de fils d'exécution de la recherche.",
    "Take jokers from the board where it pays.": "Reprend des jokers du plateau quand cela rapporte.",
    "A move, as in 'C1 down 1x9=9'.": "Un coup, par exemple 'C1 vertical 1x9=9'.",
    "Only lines through this square.": "Seulement les lignes qui passent par cette case.",
    "Only lines in this direction.": "Seulement les lignes dans ce sens.",
    "Only moves that score at least this.": "Seulement les coups qui marquent au moins autant.",
    "Only moves that score at most this.": "Seulement les coups qui marquent au plus autant.",
    "Only moves that lay at least this many digits.": (
        "Seulement les coups qui posent au moins autant de chiffres."
    ),
    "Only moves that lay at most this many digits.": (
        "Seulement les coups qui posent au plus autant de chiffres."
    ),
    "Only the best move for each score, or each leave.": (
        "Seulement le meilleur coup par score, ou par reliquat."
    ),
    "How many moves to rank.": "Nombre de coups à classer.",
    "1 the score, 2 where, 3 the pattern, 4 the move.": "1 le score, 2 l'endroit, 3 la forme, 4 le coup.",
    "Print only how many there are.": "N'affiche que leur nombre.",
    "Stop after this many moves.": "S'arrête après ce nombre de coups.",
    "Go on from where a listing stopped.": "Reprend une liste là où elle s'est arrêtée.",
    "Count on this many threads.": "Nombre de fils d'exécution du comptage.",
    "Find, rank and verify moves of Calcula, the crossword of sums.": (
        "Trouve, classe et vérifie les coups de Calcula, les mots croisés du calcul."
    ),
    "Show the highest-scoring moves, and explain the best.": (
        "Montre les coups qui marquent le plus, et explique le meilleur."
    ),
    "Give the best move away, one step at a time.": "Dévoile le meilleur coup, pas à pas.",
    "List or count every legal move.": "Énumère ou compte tous les coups permis.",
    "Check a position, or settle an argument about a move.": (
        "Vérifie une position, ou tranche un désaccord sur un coup."
    ),
    "Draw a position.": "Dessine une position.",
    "Print the version.": "Affiche la version.",
    # Command-line output
    "--count takes neither --limit nor --cursor": "--count ne prend ni --limit ni --cursor",
    "a listing runs on one thread: --threads needs --count": (
        "une liste n'utilise qu'un fil d'exécution : --threads demande --count"
    ),
    "{cause}; see calcula --help": "{cause} ; voir calcula --help",
    "there is no {name}": "{name} n'existe pas",
    "{unknown} (try {names})": "{unknown} (essayez {names})",
    "{name} needs a value": "{name} demande une valeur",
    "too many arguments {text}: quote a value that has spaces": (
        "trop d'arguments {text} : mettez entre guillemets une valeur qui contient des espaces"
    ),
    "The position is invalid.": "La position est invalide.",
    "To play on all the same, add --lenient.": "Pour continuer malgré tout, ajoutez --lenient.",
    "--svg would overwrite the position's own file": "--svg écraserait le fichier de la position",
    "The search is incomplete: there may be more moves.": (
        "La recherche est incomplète : il peut y avoir d'autres coups."
    ),
    "To go on, add --cursor {cursor}": "Pour la suite, ajoutez --cursor {cursor}",
    "standard input is closed": "l'entrée standard est fermée",
    "Searching (Ctrl-C stops)": "Recherche (Ctrl-C pour arrêter)",
    "Best move:": "Meilleur coup :",
    "Best move so far:": "Meilleur coup jusqu'ici :",
    "The search is incomplete: there may be better moves.": (
        "La recherche est incomplète : il peut y avoir de meilleurs coups."
    ),
    "First put your {digit} on {square} and take its joker.": (
        "Posez d'abord votre {digit} en {square} et prenez son joker."
    ),
    "The {digit} on {square} is a joker.": "Le {digit} en {square} est un joker.",
    "{text} is new and scores {score}.": "{text} est une nouvelle opération et marque {score}.",
    "{text} scores nothing: its result already stood.": (
        "{text} ne marque rien : son résultat était déjà posé."
    ),
    "Score: {score}": "Score : {score}",
    "keeps {tiles}": "garde {tiles}",
    "uses the whole rack": "vide le chevalet",
    "The position is accepted, with warnings.": "La position est acceptée, avec des avertissements.",
    "The position is valid.": "La position est valide.",
    "{move} is legal.": "Le coup {move} est permis.",
    "{move} is illegal.": "Le coup {move} est interdit.",
    "warning:": "avertissement :",
    "rule sheet": "règle du jeu",
    "our ruling": "notre arbitrage",
    # Keys and words of the notation; the readers take these back
    "rules: {value}": "règles : {value}",
    "rack: {value}": "chevalet : {value}",
    "signs: {value}": "signes : {value}",
    "jokers: {value}": "jokers : {value}",
    "scores: {value}": "scores : {value}",
    "opponents: {value}": "adversaires : {value}",
    "passes: {value}": "passes : {value}",
    "across": "horizontalement",
    "down": "verticalement",
    "down-right": "bas-droite",
    "down-left": "bas-gauche",
    # Hints
    "{hint} The search is incomplete: there may be better.": (
        "{hint} La recherche est incomplète : il peut y avoir mieux."
    ),
    "There is no such move: the player may pass.": "Aucun coup ne convient : le joueur peut passer.",
    "The search is incomplete, and had found no move yet.": (
        "La recherche est incomplète, et n'avait pas encore trouvé de coup."
    ),
    "Play {move}, which scores {score}.": "Jouez {move}, qui marque {score}.",
    "Aim for a score of {score}.": "Visez un score de {score}.",
    "{hint} The line starts at {square} and runs {direction}.": (
        "{hint} La ligne part de {square}, {direction}."
    ),
    "{hint} It looks like {pattern}": "{hint} Elle a la forme {pattern}",
    "{hint} and needs a joker taken from the board.": "{hint} et demande un joker repris sur le plateau.",
    # Values of the wrong type or size
    "{first}; {second}": "{first} ; {second}",
    "and {count} more": "et {count} de plus",
    "{field} must be {expected}, not {value}": "{field} doit être {expected}, et non {value}",
    "{field} is missing": "il manque {field}",
    "{field} has no {key}: {advice}": "{field} n'a pas de champ {key} : {advice}",
    "{name} is given twice": "{name} figure deux fois",
    "a JSON object": "un objet JSON",
    "a Position": "une Position",
    "a file name": "un nom de fichier",
    "a list of at most {count} items": "une liste d'au plus {count} éléments",
    "a number of seconds above 0, up to {high}": "un nombre de secondes supérieur à 0, jusqu'à {high}",
    "a string": "une chaîne",
    "a string of at most {count} characters": "une chaîne d'au plus {count} caractères",
    "a string or a JSON object": "une chaîne ou un objet JSON",
    "a whole number": "un nombre entier",
    "a whole number from {low} to {high}": "un nombre entier de {low} à {high}",
    "keyed by {signs}": "indexé par {signs}",
    "like {example}": "de la forme {example}",
    "one of {choices}": "l'une des valeurs {choices}",
    "true": "true",
    "true or false": "true ou false",
    "did you mean {word}?": "vouliez-vous dire {word} ?",
    "choose from {choices}": "choisissez parmi {choices}",
    "only a picture can show a move": "seule une image peut montrer un coup",
    # Files
    "cannot read {path}: {cause}": "impossible de lire {path} : {cause}",
    "cannot write {path}: {cause}": "impossible d'écrire {path} : {cause}",
    "there is no such file or folder": "ce fichier ou ce dossier n'existe pas",
    "it is a folder": "c'est un dossier",
    "permission is denied": "l'accès est refusé",
    "this is a workbook or an archive: save the sheet as CSV": (
        "ceci est un classeur ou une archive : enregistrez la feuille en CSV"
    ),
    "this is not text in UTF-8, UTF-16 or Windows-1252": (
        "ceci n'est pas du texte en UTF-8, UTF-16 ou Windows-1252"
    ),
    "the input is too large: it may take {count} KiB": (
        "l'entrée est trop grande : elle peut occuper {count} Kio"
    ),
    "a position may have {count} lines at most": "une position peut avoir {count} lignes au plus",
    "a line may have {count} characters at most": "une ligne peut avoir {count} caractères au plus",
    "there is a control character here, such as a colour code: copy the plain text": (
        "il y a ici un caractère de contrôle, tel un code de couleur : copiez le texte brut"
    ),
    "this is not valid JSON ({cause})": "ce JSON est invalide ({cause})",
    "JSON may be nested {count} levels deep at most": (
        "le JSON peut avoir {count} niveaux d'imbrication au plus"
    ),
    "a number may have {count} digits at most": "un nombre peut avoir {count} chiffres au plus",
    # Reading a position
    "line {line}, column {column}: {cause}": "ligne {line}, colonne {column} : {cause}",
    "row {row}: {cause}": "rangée {row} : {cause}",
    "there is no position here: no key, grid or line": (
        "il n'y a pas de position ici : ni clé, ni grille, ni ligne"
    ),
    "{key} is not a key: {advice}": "{key} n'est pas une clé : {advice}",
    "{key} is an option: write it after rules:": "{key} est une option : écrivez-la après règles :",
    "{word} is not an option: {advice}": "{word} n'est pas une option : {advice}",
    "{word} needs a name and a value, as in {example}": (
        "{word} demande un nom et une valeur, par exemple {example}"
    ),
    "start the board on the next line": "commencez le plateau à la ligne suivante",
    "{text} is no key, row of tiles or line like A1 across 2+3=5; a comment starts with #": (
        "{text} n'est ni une clé, ni une rangée, ni une ligne comme A1 horizontal 2+3=5 ; un commentaire "
        "commence par #"
    ),
    "{text} is a spreadsheet's error, not a tile: type an apostrophe before a sign, as in '+": (
        "{text} est une erreur du tableur, pas un jeton : tapez une apostrophe avant un signe, comme dans '+"
    ),
    "{symbol} is not a tile": "{symbol} n'est pas un jeton",
    "a cell holds one tile, not {text}": "une cellule contient un seul jeton, et non {text}",
    "{square} is {new} here, but {old} on line {line}": (
        "{square} vaut {new} ici, mais {old} à la ligne {line}"
    ),
    "this row must start with its number, which is above {number}": (
        "cette rangée doit commencer par son numéro, supérieur à {number}"
    ),
    "row numbers need a header of column letters (A B C ...), or they could be tiles": (
        "les numéros de rangée demandent un en-tête de lettres (A B C ...), sinon ce pourraient être des "
        "jetons"
    ),
    "spaces may part squares but not stand for them: write . for an empty square": (
        "les espaces séparent les cases mais ne les remplacent pas : écrivez un point pour une case vide"
    ),
    "the digit of the joker on {square} is not determined: write it, and add jokers: {square}": (
        "le chiffre du joker en {square} n'est pas déterminé : écrivez ce chiffre, et ajoutez jokers : "
        "{square}"
    ),
    "write a joker's digit on the board, and its square under jokers": (
        "écrivez le chiffre d'un joker sur le plateau, et sa case sous jokers"
    ),
    "the tile in row {row}, square {square} is off the {size} x {size} board": (
        "le jeton de la rangée {row}, case {square}, sort du plateau de {size} x {size}"
    ),
    "{square} is off the {size} x {size} board": "{square} est hors du plateau de {size} x {size}",
    "{field} holds {tile}, which is none of {allowed}": (
        "{field} contient {tile}, qui n'est pas parmi {allowed}"
    ),
    "{field} holds {count} tiles, but rack_size is {most}": (
        "{field} contient {count} jetons, mais rack_size vaut {most}"
    ),
    "signs holds {count} tiles, but sign_rack is {most}": (
        "signs contient {count} jetons, mais sign_rack vaut {most}"
    ),
    "a player holds signs only under the sign_rack option": (
        "un joueur ne détient de signes qu'avec l'option sign_rack"
    ),
    "scores must hold {players} totals, one for each player, not {count}": (
        "scores doit contenir {players} totaux, un par joueur, et non {count}"
    ),
    # Reading a move
    "{name} is not a square: they run from A1 to T20": "{name} n'est pas une case : elles vont de A1 à T20",
    "{word} is not a direction: write across, down, down-right or down-left": (
        "{word} n'est pas un sens : écrivez horizontal, vertical, bas-droite ou bas-gauche"
    ),
    "{text} is not a move: write a square, a direction and a line, as in C1 down 1x9=9": (
        "{text} n'est pas un coup : écrivez une case, un sens et une ligne, comme C1 vertical 1x9=9"
    ),
    "a joker's digit must follow its ?, as in 9x?8=72": (
        "le chiffre d'un joker doit suivre son ?, comme dans 9x?8=72"
    ),
    "the move has no symbols": "le coup n'a aucun symbole",
    "the move has no digit on {square} to be a joker": (
        "le coup n'a pas de chiffre en {square} qui puisse être un joker"
    ),
    "expected a move, not a pass": "il faut un coup, et non un tour passé",
    # The referee: lines
    "{text} is not a line: {cause}": "{text} n'est pas une ligne : {cause}",
    "it has no =": "il n'y a pas de =",
    "it must end with = and a single number": "elle doit finir par = et un seul nombre",
    "an operation must come before each =": "une opération doit précéder chaque =",
    "a result is a single number": "un résultat est un seul nombre",
    "a number": "un nombre",
    "an operator or =": "un opérateur ou =",
    "an operator or )": "un opérateur ou )",
    "{expected} must follow": "{expected} doit suivre",
    "symbol {index} is {symbol}, where {expected} must stand": (
        "le symbole {index} est {symbol}, là où il faut {expected}"
    ),
    "parentheses need the parentheses option": "les parenthèses demandent l'option parentheses",
    "the parentheses around {text} do nothing": "les parenthèses autour de {text} ne servent à rien",
    "{sign} as the sign of a number needs the algebraic option": (
        "{sign} comme signe d'un nombre demande l'option algebraic"
    ),
    "{number} starts with a zero": "{number} commence par un zéro",
    "0 takes no sign": "0 ne prend pas de signe",
    "{text} is a chain, and chains are not in play": (
        "{text} est un enchaînement, et les enchaînements sont exclus"
    ),
    "{number} is over the cap of {cap}": "{number} dépasse le plafond de {cap}",
    "{sum} divides by zero": "{sum} divise par zéro",
    "{sum} is {value}, not {result}": "{sum} fait {value}, et non {result}",
    # The referee: positions
    "the position is invalid: {problems}. To play on all the same, use lenient=True (--lenient)": (
        "la position est invalide : {problems}. Pour continuer malgré tout, utilisez lenient=True (--lenient)"
    ),
    "the referee gives no reason": "l'arbitre ne donne pas de raison",
    "the {symbol} on {square} is in no line": "le {symbol} en {square} n'est dans aucune ligne",
    "no line starts at A1 {direction}": "aucune ligne ne part de A1 {direction}",
    "the lines at {square} are not joined to those at {other}": (
        "les lignes en {square} ne sont pas reliées à celles en {other}"
    ),
    "{square} is marked as a joker but holds no digit": (
        "{square} est marquée comme joker mais ne porte pas de chiffre"
    ),
    "board and racks hold {count} of the {tile} tile, but the box has {copies}": (
        "le plateau et les chevalets portent {count} fois le jeton {tile}, mais la boîte en a {copies}"
    ),
    "joker": "joker",
    # The referee: moves
    "{move} is illegal: {problems}": "le coup {move} est interdit : {problems}",
    "the direction {direction} is not in play": "ces règles ne permettent pas de jouer {direction}",
    "{text} needs {count} squares, but from {square} the board has {room}": (
        "{text} demande {count} cases, mais depuis {square} le plateau en a {room}"
    ),
    "{square} holds {old}, not {new}": "{square} porte {old}, et non {new}",
    "the {symbol} on {square} belongs to the same run: write the whole line": (
        "le {symbol} en {square} fait partie de la même suite : écrivez la ligne entière"
    ),
    "without chains, the line {text} may not be extended": (
        "sans enchaînements, la ligne {text} ne peut pas être prolongée"
    ),
    "a move must lay a digit or a joker": "un coup doit poser un chiffre ou un joker",
    "the move lays {count} of the {sign} tile, with {left} left": (
        "le coup pose {count} fois le jeton {sign}, alors qu'il en reste {left}"
    ),
    "the move lays {count} of + - x :, but max_operators is {most}": (
        "le coup pose {count} jetons + - x :, mais max_operators vaut {most}"
    ),
    "the player does not hold {signs}": "le joueur ne détient pas {signs}",
    "the line must use a tile that is already on the board": "la ligne doit utiliser un jeton déjà posé",
    "the first move starts at A1 {direction}": "le premier coup part de A1 {direction}",
    "the move turns the line {text} into {run}": "le coup change la ligne {text} en {run}",
    "the move also makes a run at {square} {direction}, and {cause}": (
        "le coup forme aussi une suite en {square} {direction}, et {cause}"
    ),
    "every operation of {text} already stood with its result": (
        "chaque opération de {text} était déjà posée avec son résultat"
    ),
    "the rack [{rack}] is short of {tiles}": "il manque {tiles} au chevalet [{rack}]",
    "no joker stands on {square}": "il n'y a pas de joker en {square}",
    "taking the joker on {square} needs a real {digit} from the rack": (
        "reprendre le joker en {square} demande un vrai {digit} du chevalet"
    ),
    "this pass may exchange {count} tiles at most": "en passant ici, on peut échanger {count} jetons au plus",
    # Searches
    "a SearchControl": "un SearchControl",
    "a search needs the mover's rack": "une recherche demande le chevalet du joueur",
    "there are over {count} distinct moves: narrow the search with filters": (
        "il y a plus de {count} coups distincts : restreignez la recherche par des filtres"
    ),
    "the search was stopped, or ran out of time, after {count} moves": (
        "la recherche a été arrêtée, ou a manqué de temps, après {count} coups"
    ),
    "the cursor does not come from a listing of this position with these filters": (
        "ce curseur ne vient pas d'une liste de cette position avec ces filtres"
    ),
    (
        "the table does not fit in {size} bytes: stream the moves with legal_moves, narrow the search"
        " with filters, or raise max_bytes"
    ): (
        "la table ne tient pas en {size} octets : parcourez les coups avec legal_moves, restreignez la"
        " recherche par des filtres, ou augmentez max_bytes"
    ),
}
