"""The French for words that reach a message in English: names of fields, and other programs' causes."""

import errno
import os

from calcula.board.messages import Message, Term
from calcula.board.rules import OPTIONS

# Each is singular, since it is the subject of sentences such as "{field} doit être {expected}".
FIELDS = {
    "PLAYER": "le joueur",
    "action": "l'action",
    "allowed": "la demande des coups permis",
    "as": "le format",
    "board": "le plateau",
    "bot": "le robot",
    "control": "le contrôle de la recherche",
    "correct": "le tour à corriger",
    "cursor": "le curseur",
    "deck": "le paquet",
    "direction": "le sens",
    "distinct": "le critère de distinction",
    "draw": "la pioche",
    "exchange": "l'échange",
    "exchange_signs": "l'échange de signes",
    "extend": "le prolongement des lignes",
    "file": "le fichier",
    "forced": "la demande des coups forcés",
    "format": "le format",
    "game": "la partie",
    "games": "le nombre de parties",
    "hint": "le niveau de l'indice",
    "history": "l'historique",
    "html": "la demande de page",
    "id": "l'identifiant",
    "include": "la liste des compléments",
    "jobs": "le nombre de processus",
    "jokers": "la liste des jokers",
    "joker": "la marque de joker",
    "keep": "la marque de coup gardé",
    "kind": "le genre",
    "lang": "la langue",
    "late": "la marque de retard",
    "lenient": "le mode tolérant",
    "level": "le niveau",
    "limit": "la limite",
    "line": "la ligne",
    "match": "la partie de cartes",
    "max_bytes": "la taille maximale en octets",
    "max_digits": "le maximum de chiffres",
    "max_number": "le plus grand nombre",
    "max_score": "le score maximal",
    "max_steps": "le maximum d'étapes",
    "min_digits": "le minimum de chiffres",
    "min_score": "le score minimal",
    "move": "le coup",
    "n": "le nombre de coups",
    "nodes": "l'effort de recherche",
    "objective": "l'objectif",
    "onto": "la position à compléter",
    "op": "l'opération",
    "operators": "le choix des opérateurs",
    "opponents": "la main des adversaires",
    "options": "le choix des options",
    "pass": "la marque de passe",
    "passes": "le nombre de passes",
    "path": "le chemin",
    "player": "le joueur",
    "players": "le nombre de joueurs",
    "position": "la position",
    "query": "la requête",
    "rack": "le chevalet",
    "racks": "la liste des chevalets",
    "recall": "le rappel des événements",
    "rules": "le choix des règles",
    "scheduler": "l'adresse de la grappe",
    "score": "le score",
    "scores": "le score des joueurs",
    "search": "la recherche",
    "seats": "la liste des places",
    "seconds": "la durée",
    "seed": "la graine",
    "seen": "la liste des jetons vus",
    "sheet": "la feuille de marque",
    "signs": "le chevalet de signes",
    "skill": "le palier",
    "square": "la case",
    "start": "la position de départ",
    "symbol": "le symbole",
    "swaps": "la reprise des jokers",
    "target": "la cible",
    "text": "le texte",
    "threads": "le nombre de fils d'exécution",
    "through": "la case traversée",
    "tiles": "la liste des jetons",
    "timeout": "le délai de réponse",
    "translated": "la demande de traduction",
    "turn": "le tour",
    "turns": "le nombre de tours",
    "undo": "le nombre de tours à annuler",
    "until_clear": "l'arrêt sur un résultat net",
    "varied": "la liste sans répétition",
    "version": "la version",
    "view": "la vue du joueur",
}
_SYSTEM_CAUSES = {
    "EACCES": "l'accès est refusé",
    "EADDRINUSE": "l'adresse est déjà utilisée",
    "EADDRNOTAVAIL": "cette adresse n'est pas disponible",
    "ECONNREFUSED": "la connexion est refusée",
    "EDQUOT": "le quota du disque est dépassé",
    "EFBIG": "le fichier est trop gros",
    "EIO": "erreur d'entrée-sortie",
    "EISDIR": "c'est un dossier",
    "ELOOP": "les liens symboliques tournent en rond",
    "ENAMETOOLONG": "le nom est trop long",
    "ENOENT": "ce fichier ou ce dossier n'existe pas",
    "ENOSPC": "le disque est plein",
    "ENOTDIR": "une partie du chemin n'est pas un dossier",
    "EPERM": "l'opération n'est pas permise",
    "EROFS": "le disque est en lecture seule",
}
_CAUSES = {
    **{
        os.strerror(number): _SYSTEM_CAUSES.get(name, f"erreur système {name}")
        for number, name in errno.errorcode.items()
    },
    # What the json module says.
    "Expecting value": "il manque une valeur",
    "Expecting property name enclosed in double quotes": "il manque un nom entre guillemets doubles",
    "Expecting ':' delimiter": "il manque un deux-points",
    "Expecting ',' delimiter": "il manque une virgule",
    "Extra data": "du texte suit la fin",
    "Illegal trailing comma before end of array": "une virgule est de trop à la fin d'une liste",
    "Illegal trailing comma before end of object": "une virgule est de trop à la fin d'un objet",
    "Invalid control character at": "un caractère de contrôle est interdit ici",
    "Invalid \\escape": "un échappement est incorrect",
    "Invalid \\uXXXX escape": "un échappement \\uXXXX est incorrect",
    "Unterminated string starting at": "un guillemet n'est pas refermé",
}


def field_name(path: str) -> Message:
    """A field such as `rack`, `position.rack` or `board[2]`. A flag, which must be typed, stays as it is."""
    outer, _, name = path.rpartition(".")
    name, _, index = name.removesuffix("]").partition("[")
    if outer.endswith("sign_tiles"):
        return Term(path, f"le nombre de jetons {name}")
    if name in OPTIONS:
        return Term(path, OPTIONS[name].french)
    if name in FIELDS and index.isdecimal():
        part = "la rangée {} du plateau" if name == "board" else "l'élément {} de la liste"
        return Term(path, part.format(int(index) + 1))
    return Term(path, FIELDS.get(name, path))


def cause_name(cause: str) -> Message:
    """What the operating system or the json module has said. Anything else stays as it is."""
    return Term(cause, _CAUSES.get(cause, cause))
