"""`drop7 analyze`."""

import io
import json
import sys

import pytest
from commands import output, refusal

from drop7 import EvilDealer, Game, OpenedGray, Player, Position
from drop7._show.analysis import disc_outlooks

PICTURE = """\
. . . 4 . . .
. 2 . 5 . . .
# # % # # # #
"""
POSITION = Position(PICTURE)
CODE = POSITION.board.code
PILLAR = "#......\n" * 7


@pytest.fixture
def analyze(capsys):
    def run(*arguments):
        out = output(capsys, "analyze", *arguments)
        return json.loads(out) if "--json" in arguments else out

    return run


@pytest.fixture
def save(tmp_path):
    game = Game("evil", seed=7)
    for column in (0, 0, 0, 0, 6, 3, 3):
        game.drop(column)
    game.save(tmp_path / "game.json")
    return tmp_path / "game.json"


def least_value(step):
    while isinstance(step, OpenedGray):
        values = EvilDealer().reveal_values(step)
        step = step.show(min(values, key=values.get))
    return step.value


@pytest.mark.parametrize("rules", ["standard", "normal"])
def test_prospects_are_the_dealers_values_and_their_columns_reach_them(rules):
    game, player = Game("half-evil", rules=rules, seed=1), Player.named("simple")
    while not game.over and len(game.history) < 25:
        position = game.position
        found = disc_outlooks(position)
        assert {each.disc: each.value for each in found} == EvilDealer().disc_values(position)
        for each in found:
            assert least_value(position.with_disc(each.disc).begin(each.column)) == each.value
        game.drop(player.choose(position))


def test_columns_count_from_0_in_json_and_from_1_for_people(analyze):
    # Alone, a 1 pops for 7 points. Any other disc stays, and adds 1 to the burden.
    findings = analyze(".......", "--json")
    assert findings["discs"][:2] == [
        {"disc": 1, "column": 3, "value": 7},
        {"disc": 2, "column": 3, "value": -100},
    ]
    assert findings["evil_discs"] == [2, 3, 4, 5, 6, 7]
    words = " ".join(analyze(".......").split())
    assert "1 4 7 " in words
    assert "2 4 -100 worst" in words
    assert "would deal a 2, 3, 4, 5, 6 or 7" in words


def test_an_argument_a_file_and_standard_input_agree(analyze, tmp_path, monkeypatch):
    content = ("\N{BYTE ORDER MARK}" + PICTURE.replace("\n", "\r\n")).encode()
    (tmp_path / "7").write_bytes(content)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    nested = str([list(row) for row in POSITION.board])
    for source in (PICTURE, "7", "-", nested, f"array({nested})", PICTURE + " " * 5000):
        assert analyze(source) == analyze(CODE)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_save_is_read_in_every_encoding_that_loading_reads(analyze, save, encoding):
    recoded = save.with_name("recoded.json")
    recoded.write_text("\n " + save.read_text(), encoding=encoding, newline="\r\n")
    assert analyze(recoded, "--drop", 7) == analyze(save, "--drop", 7)


@pytest.mark.parametrize("disc", [None, 3, 8])
def test_a_printed_position_keeps_its_disc_and_clock_unless_options_change_them(analyze, disc):
    def read(*options):
        findings = analyze(printed, "--rules", "normal", "--json", *options)
        return Position.from_dict(findings["position"])

    printed = Position(PICTURE, disc, 12, 4, "normal")
    assert read() == printed
    assert read("--disc", 5, "--drops-left", 1) == Position(PICTURE, 5, 1, 4, "normal")


def test_a_disc_gets_each_players_column_values(analyze):
    position = Position(PILLAR, 8, 2, 3, "normal")
    options = ("--disc", 8, "--drops-left", 2, "--level", 3, "--rules", "normal")
    findings = analyze(PILLAR, *options, "--json")
    assert Position.from_dict(findings["position"]) == position
    for name in ("simple", "expert"):
        player = Player.named(name)
        assert findings["players"][name] == {
            "column": player.choose(position),
            "values": [None, *player.column_values(position).values()],
        }
    assert "With a gray in hand: column simple expert 1 full full" in " ".join(
        analyze(PILLAR, *options).split()
    )


def test_a_certain_loss_is_a_word(analyze):
    text = analyze(PILLAR, "--drops-left", 1, "--disc", 7)
    assert "loses" in text
    assert ",000,000" not in text


def test_a_save_lists_its_costliest_drops_first(analyze, save):
    expert, history = Player.named("expert"), Game.load(save).history
    values = [expert.column_values(turn.before) for turn in history]
    costs = [max(v.values()) - v[turn.column] for v, turn in zip(values, history, strict=True)]
    findings = analyze(save, "--top", 2, "--json")
    assert [each["cost"] for each in findings["costliest"]] == sorted(costs, reverse=True)[:2]
    assert findings["best_drops"] == costs.count(0)

    worst = findings["costliest"][0]
    turn = history[worst["drop"] - 1]
    assert (worst["column"], worst["better_column"]) == (turn.column, expert.choose(turn.before))
    text = analyze(save, "--top", 1)
    assert f"went in column {turn.column + 1}." in text
    assert f"Column {worst['better_column'] + 1} was better." in text
    assert analyze(save, "--drop", worst["drop"], "--json")["position"] == turn.before.to_dict()


def test_a_save_without_drops_has_no_mistakes(analyze, tmp_path):
    Game().save(tmp_path / "new.json")
    assert analyze(tmp_path / "new.json", "--json")["costliest"] == []
    assert "after 0 drops" in analyze(tmp_path / "new.json")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.txt"], "No such file or directory: 'absent.txt'"),
        (["12345"], "has 5 cells"),
        (["8" * 49], "the board is full"),
        ([CODE, "--drops-left", "0"], "no drops are left"),
        ([CODE, "--disc", "8"], "never deal disc 8"),
        ([CODE, "--top", "3"], "--top is for a save"),
        (["game.json", "--drops-left", "3"], "--drops-left is for a board"),
        (["game.json", "--drop", "8"], "there is no drop 8: the save has 7"),
        (["game.json", "--top", "0"], "--top must be from 1"),
        (["torn.json"], "torn.json: the save is cut off"),
        (["wide.txt"], "wide.txt is not UTF-8 text"),
    ],
)
def test_bad_input_gets_one_line(arguments, message, save, monkeypatch, capsys):
    monkeypatch.chdir(save.parent)
    save.with_name("torn.json").write_text(save.read_text()[:-20])
    save.with_name("wide.txt").write_text(PICTURE, encoding="utf-16")
    assert message in refusal(capsys, "analyze", *arguments)


def test_closed_standard_input_is_a_blank_board(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", None)
    assert "standard input: the board's text is blank" in refusal(capsys, "analyze", "-")
