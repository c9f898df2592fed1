import json
import re

from tests.contract.programs import DOCUMENT, run


def test_the_introductions_first_game_plays_to_the_end(server):
    introduction = json.loads(DOCUMENT.read_bytes())["info"]["description"]
    (script,) = re.findall(r"```sh\n(.*?)```", introduction, re.S)
    *hands, result = map(json.loads, run("sh", "-e", "-c", script, API=server.url).splitlines())
    assert hands
    assert None not in hands, "a move was refused"
    assert result["end_reason"] == "completed"


def test_a_script_hosts_an_evening_with_curl_alone(server):
    told = run("sh", "examples/evening.sh", server.url).splitlines()
    seats = [re.findall(r"(\w+) \((\d+)(?:, (\w+))?\)", line) for line in told if line.startswith("  ")]
    start, drinks, late, _, gone, end, asked, dealt = ([(name, mark) for name, _, mark in each] for each in seats)
    assert start == [("Ada", ""), ("Ben", ""), ("Cem", ""), ("Dora", "")]
    assert (drinks[1], late) == (("Ben", "away"), [*start, ("Eli", "sitting_out")])
    assert drinks[3] == ("Dora", "handed_over")
    [king] = re.findall(r"The King, (\w+),", "".join(told))
    assert gone == end == [("open" if name == king else name, "") for name, _ in late]
    assert dealt == [seat for seat in gone if seat[0] != "open"]
    assert [mark for _, mark in asked] == ["away", "away", "away", ""]
    assert {"Eli pauses the game. On turn: null", "The game is completed."} < set(told)
    assert told[-8] == "All say yes, and the rematch is playing."
    before_going, at_the_end = ({name: int(score) for name, score, _ in each} for each in (seats[3], seats[5]))
    points = {name: own for name, own in at_the_end.items() if name != "open"} | {king: before_going[king]}
    best_first = sorted(points.values(), reverse=True)
    assert points[king] > 0 and told[-5:] == [
        f"{best_first.index(own) + 1}. {name} has {own}{', went home' * (name == king)}"
        for name, own in sorted(points.items(), key=lambda each: (-each[1], each[0]))
    ]
