"""Whatever a French reader sees is French, and reads back. JSON keeps its keys and values."""

import json
import pickle
import random
import re
import shlex

import catalogue
import pytest
from paths import ROOT
from tables import greedy_turn, random_game

import calcula
from calcula.board.messages import Message, quote
from calcula.board.move import as_action
from calcula.board.rules import OPTIONS
from calcula.board.vocabulary import FIELDS
from calcula.board.words import action_name
from calcula.operations import OPERATIONS, answer

CROSSING = [str(ROOT / "examples/crossing.txt"), "--rules", "size=8"]
WORDS = """
    the and of is not must be this with see show exit default required commands command
    across down swap pass draw rack board rules signs opponents seconds level limit leave
    none true false null str list dict file path tiles square word move game player
    easy medium greedy equity sim straight diagonal all expecting invalid such directory
"""
ENGLISH = {*WORDS.split(), *[name for name, option in OPTIONS.items() if name != option.french]}
COMMANDS = ("best", "hint", "moves", "verify", "show", "play", "review", "arena", "engine", "serve")
# What must be typed in English: commands and flags. And what the user wrote, which is quoted.
TYPED = re.compile(
    r"(?<!\w)--?[a-z][\w-]*|calcula \w+|^│ \w+ |(?<!\w)'[^' ]*'|\S+\.json|défaut : swaps", re.M
)


def english_in(text):
    return ENGLISH & set(re.findall(r"\w+", TYPED.sub(" ", text).lower()))


@pytest.fixture
def french(run):
    """Runs a command line, in which @ stands for a small position."""

    def call(line, typed=""):
        words = [part for word in shlex.split(line) for part in (CROSSING if word == "@" else [word])]
        status, out, err = run("--lang", "fr", *words, typed=typed)
        return status, out + err

    return call


def test_english_is_noticed(run):
    assert {"rack", "swap", "across", "size"} <= english_in(run("best", *CROSSING)[1])


@pytest.mark.parametrize(
    "line",
    [
        "best @",
        "best @ --bot equity",
        "best @ --bot sim --nodes 20000 -n 2",
        "best @ --distinct reliquat --seconds 9,5",
        "moves @ --limit 50",
        "hint @ -l 4",
        "verify @ --move 'C5 across 9x2=18; draw 1'",
        "verify @ --move 'swap C3; pass 12'",
        "show @ --rules 'A B=0.5 C D=2 E=7 F=5 G H I=5 J K L M=all left_to_right'",
        "play easy greedy --seed 1 --rules size=6",
        "--help",
        *[f"{command} -h" for command in COMMANDS],
    ],
)
def test_screens_are_french(french, line):
    status, shown = french(line)
    assert (status, english_in(shown)) == (0, set())
    assert shown


@pytest.mark.parametrize(
    ("line", "typed", "said"),
    [
        ("", "", "il manque COMMANDE"),
        ("best", "", "il manque 'FICHIER'"),
        ("best absent.txt", "", "ce fichier ou ce dossier n'existe pas"),
        ("best @ --rack 1234567", "", "le chevalet contient 7 jetons, mais taille_chevalet vaut 5"),
        ("best @ --seconds -0.5", "", "et non -0,5"),
        ("best @ --seconds 1,500", "", "1,5"),
        ("best @ --bot x", "", "glouton, équité, simulation"),
        ("best @ --rules E=0", "", "taille_chevalet doit être"),
        ("best @ --rules M=x", "", "droites, diagonales, toutes"),
        ("best @ --rules G=3", "", "algébrique doit être vrai ou faux"),
        ("best @ --rules plafon=3", "", "'plafond'"),
        ("best @ --rules zzz", "", "taille_chevalet"),
        ("best @ --rules plafond", "", "plafond=999"),
        ("best @ --rules 'A=3 A=4'", "", "plafond figure deux fois"),
        ("best -", "chevalet: 12\nchevalet: 3", "chevalet figure deux fois"),
        ("best -", '{"rack":', "il manque une valeur"),
        ("best -", '{"scores": [null]}', "et non une valeur vide"),
        ("best -", '{"board": [[]]}', "la rangée 1 du plateau"),
        ("best -", "signes: +", "chevalet_signes"),
        ("show @ --move 'swap C3; C5 across 9x2=19'", "", "échange C3 ; C5 horizontalement 9x2=19"),
        ("play --rules E=2", "", "taille_chevalet vaut 2"),
        ("review -", "{}", "il manque la version"),
    ],
)
def test_errors_are_french(french, line, typed, said):
    status, shown = french(line, typed)
    assert status in (1, 2) and said in shown
    assert english_in(shown) == set()


def test_a_game_and_its_review_are_french(french):
    typed = "aide\nindice 7\nindice 4\nannuler\nA1 vertical 1+2=3\npasse\n\nquitter\n"
    _, played = french("play --seed 1 --rules 'size=6 L' --save partie.json", typed)
    _, reviewed = french("review partie.json --bot equity")
    assert "règles : pioche_visible taille=6" in played and "moyen joue A1 horizontalement" in played
    assert "A1 horizontalement" in reviewed
    assert english_in(played + reviewed) == set()


def test_help_goes_back_to_english(french, run):
    french("best --help")
    shown = run("best", "--help")[1]
    assert "Usage: calcula best" in shown and "[default: 5]" in shown and "[required]" in shown


def test_a_picture_has_a_french_caption(french, tmp_path):
    french("best @ --svg coup.svg")
    assert "A1 verticalement 81x9=72?9" in (tmp_path / "coup.svg").read_text(encoding="utf-8")


def test_listed_moves_read_back(run):
    english, translated = (run("moves", *CROSSING, "--lang", lang)[1].splitlines() for lang in ("en", "fr"))
    assert len(english) > 100 and not set(english) & set(translated)
    assert [str(as_action(line)) for line in translated] == [line.rpartition("  ")[0] for line in english]


@pytest.mark.parametrize(
    "text",
    [
        *[
            f"swap C3; swap D4; E1 {way} 1x?9=9; draw 1?"
            for way in ("across", "down", "down-right", "down-left")
        ],
        "pass",
        "swap C3; pass 07+x; draw 19",
    ],
)
def test_every_word_of_a_move_reads_back(text):
    translated = action_name(text).render("fr")
    assert not english_in(translated)
    assert as_action(translated) == as_action(text)


@pytest.mark.parametrize("seed", range(30))
def test_shown_positions_read_back(french, seed):
    rng = random.Random(seed)
    game = random_game(rng, turn_seconds=rng.choice([None, 60, 0.5, 1.125]), rack_size=4)
    position = greedy_turn(game).view(0)
    status, shown = french("show -", json.dumps(position.to_dict()))
    assert (status, english_in(shown)) == (0, set())
    assert calcula.Position.parse(shown) == position


@pytest.mark.parametrize(
    "line", ["best @", "best @ --bot équité", "moves @ --limit 9", "show @ --rules M=toutes"]
)
def test_json_is_the_same_in_both_languages(french, line):
    status, reply = french(f"{line} --json")
    assert (status, reply) == (0, french(f"{line} --json --lang en")[1])


def test_an_error_reply_translates_only_its_message():
    query = {"op": "best", "position": {"rack": "123", "rules": {"rack_size": []}}}
    english, translated = answer(query)["error"], answer(query | {"lang": "fr"})["error"]
    assert (
        translated.pop("message") == "taille_chevalet doit être un nombre entier de 1 à 9, et non une liste"
    )
    assert english.pop("message") == "rack_size must be a whole number from 1 to 9, not <list>"
    assert english == translated == {"code": "bad-rules", "field": "position.rules.rack_size"}


def test_no_french_sentence_names_an_option_in_english():
    sentences = " ".join(str(entry.string) for entry in catalogue.read(catalogue.CATALOGUES[0]) if entry.id)
    words = set(re.findall(r"\w+", re.sub(r"\{.*?\}", "", sentences)))
    assert "taille_chevalet" in words and not words & ENGLISH & set(OPTIONS)


def test_every_field_of_a_query_has_a_french_name():
    names = {field.name for op, spec in OPERATIONS.items() if op != "dingo" for field in spec.query.fields}
    assert names - set(FIELDS) == set()


def test_decimals_take_a_comma_and_terms_survive_pickling():
    assert Message("Win rate: {rate:.1%}", rate=0.532).render("fr") == "Taux de victoire : 53,2 %"
    for message in (quote(None), quote(0.5), action_name("swap C3; pass")):
        restored = pickle.loads(pickle.dumps(message))
        assert restored == message and restored.render("fr") == message.render("fr") != message
