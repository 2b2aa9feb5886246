"""A saved game opens, whole, in every later release; a damaged one is refused."""

import json
import os
import random
from pathlib import Path

import pytest
from tables import played

import calcula
from calcula import Game
from calcula.board.game import record
from calcula.board.game.bag import splitmix64

# These files were written by release 0.1.0. Never regenerate them: add others.
SAVED = Path(__file__).parent / "saved"
ENDINGS = json.loads((SAVED / "endings.json").read_text())
GAME = played(Game.deal(seed=3), lambda game: len(game.history) == 6)


@pytest.mark.parametrize("name", ENDINGS)
def test_frozen_games_replay_to_the_same_end(name, tmp_path):
    game = Game.load(SAVED / name)
    views = [game.view(seat).replace(seen=None).to_dict() for seat in range(game.players)]  # A later field.
    assert {"views": views, "winners": list(game.winners), "bag": game._bag.tiles} == ENDINGS[name]
    game.save(tmp_path / name)
    assert Game.load(tmp_path / name) == game


def test_the_generator_is_splitmix64():
    state, outputs = 1234567, []
    for _ in range(3):
        state, output = splitmix64(state)
        outputs.append(output)
    assert outputs == [6457827717110365317, 3203168211198807973, 9817491932198370423]


class BagOfTheManual:
    def __init__(self, tiles, state):
        self.tiles, self.state = list(tiles), state
        for i in reversed(range(1, len(tiles))):
            j = self.below(i + 1)
            self.tiles[i], self.tiles[j] = self.tiles[j], self.tiles[i]

    def below(self, n):
        z = self.state = (self.state + 0x9E3779B97F4A7C15) % 2**64
        z = ((z ^ (z >> 30)) * 0xBF58476D1CE4E5B9) % 2**64
        z = ((z ^ (z >> 27)) * 0x94D049BB133111EB) % 2**64
        return (z ^ (z >> 31)) % n

    def exchange(self, hand, count):
        """The hand once its first tiles have gone back."""
        kept = hand[count:] + [self.tiles.pop(0) for _ in range(count)]
        for tile in hand[:count]:
            self.tiles.insert(self.below(len(self.tiles) + 1), tile)
        return kept


@pytest.mark.parametrize("seed", [0, 1, 2**53 - 1])
def test_the_manual_tells_every_draw(seed):
    digits = BagOfTheManual("".join(digit * 10 for digit in "0123456789") + "?" * 8, seed)
    signs = BagOfTheManual("+" * 20 + "-" * 10 + "x" * 15 + ":" * 5 + "(" * 4 + ")" * 4, seed + 2**63)
    racks = [[digits.tiles.pop(0) for _ in range(5)] for _ in range(2)]
    hands = [[signs.tiles.pop(0) for _ in range(3)] for _ in range(2)]
    game = Game.deal({"sign_rack": 3, "parentheses": True}, 2, seed)
    while (seat := game.to_move) is not None:
        rack, hand = sorted(racks[seat]), sorted(hands[seat], key="+-x:()".index)
        assert (list(game.view().rack), list(game.view().signs)) == (rack, hand)
        racks[seat], hands[seat] = digits.exchange(rack, 2), signs.exchange(hand, 2)
        game = game.act("pass " + "".join(hand[:2]))


def changed(**fields):
    return json.dumps(GAME.to_dict() | fields)


def with_turn(entry):
    return changed(history=[*GAME.to_dict()["history"][:2], entry])


DAMAGED = {
    "": "not a saved game",
    "rack: 123": "not a saved game",
    "[]": "not a saved game",
    '{"board": []}': "it has no version",
    '{"game": 3}': "game must be a JSON object",
    '{"version": 1}': "rules is missing",
    '{"version": 1, "version": 1}': "given twice",
    '{"a":' * 5000: "nested 8 levels",
    "{" + " " * (1 << 20): "too large",
    changed()[:-30]: "not valid JSON",
    changed(version=2, clocks=[]): "in format 2",
    changed(version=True): "version must be",
    changed(histroy=[]): "did you mean 'history'",
    changed(seed=None): "seed is missing",
    changed(seed=4): "turn 1 of the game does not replay",
    changed(players=7): "players must be",
    changed(rules={"rack_size": 2}): "no game can be played",
    changed(seats=["North"]): "a list of 2 names",
    changed(history="pass"): "history must be a list",
    changed(history=[{"action": "pass"}] * (record.MAX_TURNS + 1)): "at most 7380",
    changed(history=[{"action": "pass"}] * 61): "turn 61 of the game does not replay: pass is illegal",
    with_turn("pass"): "turn 3 of the game does not replay",
    with_turn({"score": 0}): "action is missing",
    with_turn({"action": "pass", "score": 1}): "pass scores 0, not 1",
    with_turn({"action": "pass", "late": True}): "under turn_seconds",
}


@pytest.mark.parametrize(("content", "said"), DAMAGED.items(), ids=DAMAGED.values())
def test_a_damaged_file_is_refused_and_left_alone(tmp_path, run, content, said):
    path = tmp_path / "game.json"
    path.write_text(content)
    with pytest.raises(calcula.CalculaError, match=said):
        Game.load(path)
    status, _, err = run("play", "--resume", path, typed="pass\n")
    assert (status, said in err, path.read_text()) == (2, True, content)


def test_no_slip_of_one_byte_gives_anything_but_a_game_or_an_error():
    rng, text, refused = random.Random(0), record.text(GAME).encode(), 0
    for _ in range(1500):
        at = rng.randrange(len(text))
        slipped = (
            text[:at] + bytes(rng.choices(b'019-.e"{}[],:x?; \x00\xff', k=rng.randrange(2))) + text[at + 1 :]
        )
        try:
            game = record.parse(slipped)[0]
        except calcula.CalculaError:
            refused += 1
        else:
            assert game.scores == GAME.scores
    assert refused > 1000


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_another_program_saved_again_opens(tmp_path, encoding):
    reply = {"id": 1, "game": GAME.to_dict(), "over": False}
    (tmp_path / "game.json").write_text(
        f"```json\n{json.dumps(reply, indent=2)}\n```\n", encoding, newline="\r\n"
    )
    assert Game.load(tmp_path / "game.json") == GAME


def test_actions_may_be_json_objects():
    history = [{"action": turn.action.to_dict()} for turn in GAME.history]
    assert Game.from_dict(GAME.to_dict() | {"history": history}) == GAME


@pytest.mark.parametrize("step", ["fsync", "replace"])
@pytest.mark.parametrize("failure", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_save_that_fails_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch, step, failure):
    def fail(*arguments):
        raise failure

    path = tmp_path / "game.json"
    GAME.undo().save(path)
    monkeypatch.setattr(os, step, fail)
    with pytest.raises(calcula.FileError if isinstance(failure, OSError) else KeyboardInterrupt):
        GAME.save(path)
    assert (Game.load(path), os.listdir(tmp_path)) == (GAME.undo(), ["game.json"])


def test_saving_keeps_a_link_and_the_files_permissions(tmp_path):
    path, link = tmp_path / "game.json", tmp_path / "link.json"
    path.touch(0o600)
    link.symlink_to(path)
    GAME.save(link)
    assert (link.is_symlink(), path.stat().st_mode & 0o777, Game.load(path)) == (True, 0o600, GAME)


@pytest.mark.parametrize("name", ["no/folder.json", ".", "nul\0", ""])
def test_a_path_that_cannot_be_written_is_named(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(calcula.FileError, match="cannot write"):
        GAME.save(name)
    assert os.listdir(tmp_path) == []
