"""The French for the names of options and givens, and for their values. Both languages are always read."""

from calcula.board.messages import Term

NAMES = {
    "calculine": "calculine",
    "count": "compte",
    "dead": "sorties",
    "deck": "paquet",
    "discard": "défausse",
    "factor": "facteur",
    "first": "première",
    "fractions": "fractions",
    "gap": "écart",
    "gone": "gagnées",
    "hand": "main",
    "hands": "mains",
    "hidden": "cachée",
    "horizon": "horizon",
    "laid": "posées",
    "max_card": "carte_max",
    "max_states": "états_max",
    "max_terms": "termes_max",
    "me": "moi",
    "min_card": "carte_min",
    "next_hand": "main_suivante",
    "objective": "objectif",
    "on_table": "sur_table",
    "out_at": "éliminés_à",
    "pairs_won": "paires_gagnées",
    "passes": "passes",
    "piles": "piles",
    "placed": "déjà_posé",
    "played": "jouées",
    "players": "joueurs",
    "raises": "relances",
    "repeats": "répétitions",
    "replay": "rejouer",
    "resume": "reprendre",
    "run_length": "longueur",
    "samples": "échantillons",
    "save": "enregistrer",
    "seat": "place",
    "seed": "graine",
    "seen": "vues",
    "sizes": "tailles",
    "start": "départ",
    "stock": "pioche",
    "super_mat": "super_mat",
    "swaps": "échanges",
    "table": "table",
    "target": "cible",
    "to_move": "au_trait",
    "tokens": "jetons",
    "top": "dessus",
    "tops": "sommets",
    "turns": "tours",
    "up": "visibles",
    "variant": "variante",
    "whose_turn": "à_qui",
    "zizanie": "zizanie",
}
VALUES = {
    "all": "toutes",
    "choice": "choix",
    "easy": "facile",
    "first": "première",
    "hard": "difficile",
    "none": "aucune",
    "one": "une",
    "one-or-two": "un-ou-deux",
    "share": "part",
    "standard": "normale",
    "wild": "joker",
    "zero": "zéro",
}


def named(name: str) -> Term:
    """An option or a given, as a message names it."""
    return Term(name, NAMES.get(name, name))


def spelt(value: str) -> Term:
    return Term(value, VALUES.get(value, value))
