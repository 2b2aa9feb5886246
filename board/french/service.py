"""The French of the messages about the engine protocol and the server."""

FRENCH: dict[str, str] = {
    "Print the JSON Schema of queries and replies.": "Affiche le schéma JSON des requêtes et des réponses.",
    "Where to listen; 0.0.0.0 lets other machines in.": (
        "L'adresse d'écoute ; 0.0.0.0 laisse entrer les autres machines."
    ),
    "The port; 0 picks a free one.": "Le port ; 0 en choisit un qui est libre.",
    "Let pages from this origin call the server; may be repeated.": (
        "Permet aux pages de cette origine d'appeler le serveur ; peut être répété."
    ),
    "The longest that a search may run.": "La durée maximale d'une recherche.",
    "The most moves in one reply.": "Le nombre maximal de coups dans une réponse.",
    "The most threads that one search may ask for.": "Le nombre maximal de fils d'exécution d'une recherche.",
    "How many long searches run at once.": "Le nombre de longues recherches menées à la fois.",
    "How many more may wait.": "Le nombre de celles qui peuvent attendre.",
    "{text} is not an origin, such as http://localhost:5173": (
        "{text} n'est pas une origine, telle que http://localhost:5173"
    ),
    "cannot listen on {host}, port {port}: {cause}": "impossible d'écouter sur {host}, port {port} : {cause}",
    "the port is in use; choose another with --port": "le port est pris ; choisissez-en un autre avec --port",
    "there is no such address": "cette adresse n'existe pas",
    "Calcula is at {url} (Ctrl-C stops it)": "Calcula est à l'adresse {url} (Ctrl-C l'arrête)",
    "Anyone who can reach this machine can use it: there is no password.": (
        "Quiconque peut joindre cette machine peut s'en servir : il n'y a pas de mot de passe."
    ),
    "give a position or a game, not both": "donnez une position ou une partie, pas les deux",
    "this is not text in UTF-8": "ce n'est pas du texte en UTF-8",
    "{text} is not a finite number": "{text} n'est pas un nombre fini",
    "a query may take {count} KiB at most": "une requête ne peut dépasser {count} Kio",
    "a query may hold {count} values at most": "une requête ne peut contenir plus de {count} valeurs",
    "this server allows {field} up to {most}, not {value}": (
        "ce serveur permet {field} jusqu'à {most}, et non {value}"
    ),
    "too many queries are waiting: try again shortly": (
        "trop de requêtes attendent : réessayez dans un instant"
    ),
    "the query took over {seconds} seconds to arrive": (
        "la requête a mis plus de {seconds} secondes à arriver"
    ),
    "pages from {origin} need --allow-origin": "les pages de {origin} demandent --allow-origin",
    "{path} does not take {method}": "{path} n'accepte pas {method}",
    "there is nothing at {path}: POST /v1/info lists the operations": (
        "il n'y a rien à {path} : POST /v1/info donne la liste des opérations"
    ),
    "the search was stopped, or ran out of time, before it had an answer": (
        "la recherche a été arrêtée, ou a manqué de temps, avant d'avoir une réponse"
    ),
    "the answer needs more memory than this query may use": (
        "la réponse demande plus de mémoire que cette requête ne peut en prendre"
    ),
    "calcula met a fault of its own; its standard error has the details": (
        "calcula a rencontré une erreur interne ; les détails sont sur sa sortie d'erreur"
    ),
}
