"""Who is who at a table, worked out from what was asked and from what the cards did. It uses no code under test."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass(eq=False)
class Player:
    number: int
    name: str
    bot: str | None = None
    ref: str | None = None
    score: int = 0
    rounds: int = 0
    tallies: Counter = field(default_factory=Counter)
    left: bool = False
    removed: bool = False
    went_with: str | None = None  # a token
    knew_from: int = 0  # as that token did


@dataclass(eq=False)
class Chair:
    """A seat that is taken."""

    player: Player
    token: str | None  # None while a bot plays
    name: str
    substitute: Player | None = None
    kept_for: Player | None = None
    handed_over: bool = False
    taken_at: int = 0  # the event at which a newcomer sat down here
    knows_from: int = 0  # Its token may know no card that was dealt before this event.

    @property
    def holder(self):
        return self.substitute or self.player


class Ledger:
    """One game's. `guests` are those at the table when it opens, each with a name, and a token or a bot."""

    def __init__(self, guests, host, app, seeded, met):
        self.host, self._app, self._seeded, self._met = host, app, seeded, met
        self.chairs, self.players, self.rounds, self.winners = [], [], [], []
        self.status, self.last_deal = "waiting", 0
        self._guests, self._arriving, self._returning = iter(guests), None, False
        self._last_event, self._dealt_in, self._team_scores, self._somebody_moved = 0, [], None, False

    @property
    def tokens(self):
        return {seat: chair.token for seat, chair in self._taken() if chair.token}

    def guests_of_the_rematch(self, created, refs):
        seats = [seat for seat in created["seats"] if seat["name"]]
        return [
            seat | {"token": chair.token, "ref": ref}
            for seat, (_, chair), ref in zip(seats, self._taken(), refs, strict=True)
        ]

    def standings(self):
        """Each row's `seat` is a list, since two rounds of one player can overlap in two seats."""
        playing = [chair.player for _, chair in self._taken() if self.status != "finished" or not chair.player.left]
        listed = [player for player in self.players if player.rounds or player in playing]
        return [self._row(player) for player in sorted(listed, key=lambda p: (not p.rounds, -p.score, p.number))]

    def _row(self, player):
        ahead = sum(other.score > player.score for other in self.players if other.rounds)
        seats = self._seats_of(player)
        return {
            **{name: getattr(player, name) for name in ("name", "bot", "ref", "score", "rounds")},
            "player": player.number,
            "seat": seats,
            "place": ahead + 1 if player.rounds else None,
            "left": seats == [None],
            "timeouts": player.tallies["timeouts"],
            "data": {} if self._team_scores else {drink: player.tallies[drink] for drink in ("sips", "shots")},
        }

    def _seats_of(self, player):
        own = [(seat, chair) for seat, chair in self._taken() if chair.player is player and not player.left]
        held = [seat for seat, chair in own if chair.token and not chair.substitute and self.status != "finished"]
        return held or [seat for seat, _ in own] or [None]

    def _taken(self):
        return [(seat, chair) for seat, chair in enumerate(self.chairs) if chair]

    def _new(self, name, bot=None, ref=None):
        self.players.append(Player(len(self.players), name, bot, ref))
        return self.players[-1]

    def _seat(self, chair, player):
        chair.player, chair.substitute, player.left = player, None, False
        if self._team_scores:
            player.score = self._team_scores[self.chairs.index(chair) % 2]

    def _one_who_went(self, token, ref):
        here = [chair.holder for _, chair in self._taken() if chair.token]
        gone = [player for player in reversed(self.players) if player not in here and not player.bot]
        found = [player for player in gone if ref and player.ref == ref]
        return next(iter(found + [player for player in gone if player.went_with == token]), None)

    def _goes(self, chair):
        for player in self.players:
            if player.went_with == chair.token:
                player.went_with = None
        chair.holder.went_with, chair.holder.knew_from = chair.token, chair.knows_from

    def _is_back(self, player):
        player.went_with, player.removed = None, False
        for _, chair in self._taken():
            if chair.kept_for is player:
                chair.kept_for = None

    def _takes_back(self, chair):
        player, self._returning = chair.kept_for, True
        self._met["one comes back to a bot that has taken over"] += bool(chair.player.bot)
        self._is_back(player)
        if chair.substitute is not player:
            self._seat(chair, player)

    def hear(self, sent):
        """A request, before the events that it made."""
        self._returning = False
        match sent.method, sent.path.split("/")[1:], sent.reply is not None:
            case "POST", ["seats"], _:
                self._join(sent)
            case "POST", ["seats", seat, "token"], True:
                self._replace_token(self.chairs[int(seat)], sent)
            case "DELETE", ["seats", seat], True:
                self._vacate(int(seat), sent.token)
            case "PATCH", ["seats", seat], True if "name" in sent.body:
                chair = self.chairs[int(seat)]
                if chair.token or chair.holder.bot:
                    chair.holder.name = sent.body["name"]
            case "POST", ["host-token"], True:
                self.host = sent.reply["host_token"]
            case "POST", ["v1", "me", "key"], True:
                self._replace_key(sent.token, sent.body["key"])
            case "POST", ["moves"], True:
                self._somebody_moved = True

    def _join(self, sent):
        body, by_the_app = sent.body, self._app and sent.token == self._app
        if sent.refusal in ("forbidden", "invite_required"):
            return
        ref, token = body.get("ref"), sent.reply["token"] if sent.reply else body.get("token", "a new one")
        seated = [chair.token for _, chair in self._taken() if chair.token and ref and chair.holder.ref == ref]
        if seated and token not in seated:
            assert sent.refusal == "already_seated"
        if seated or token in self.tokens.values():
            return
        known = None if "bot" in body else self._one_who_went(token, ref)
        kept = next((chair for _, chair in self._taken() if known and chair.kept_for is known), None)
        takes_back = kept and self.status == "playing" and (by_the_app or not known.removed)
        if not (takes_back or sent.reply):
            assert sent.refusal == "game_full"
            self._met["one who was removed finds no seat"] += bool(kept)
            return
        if known:
            how = "by ref" if ref and known.ref == ref else "by token"
            self._met[f"one who {'was removed' if known.removed else 'left'} comes back {how}"] += 1
            known.name, known.ref, self._returning = body["name"], ref or known.ref, True
        if takes_back:
            assert sent.reply and sent.reply["seat"] == self.chairs.index(kept), sent
            self._met["one comes back with a handed-over token"] += kept.handed_over
            kept.token, kept.knows_from = token, known.knew_from
            self._takes_back(kept)
        elif known:
            self._met["one sits down again with their points"] += bool(known.score)
            self._is_back(known)
            self._arriving = known, token
        else:
            self._arriving = self._new(body["name"], body.get("bot"), ref), token

    def _replace_token(self, chair, sent):
        body, token, own = sent.body or {}, sent.reply["token"], sent.token == chair.token
        name, ref, owner = body.get("name"), body.get("ref"), chair.kept_for or chair.holder
        if token == chair.token and name in (None, owner.name) and ref in (None, owner.ref):
            return
        if self.status == "finished":
            pass  # The standings are final.
        elif name or ref not in (None, owner.ref) or not (chair.token or chair.kept_for or chair.holder.bot):
            self._name_substitute(chair, name, token, ref)
        elif chair.kept_for:
            self._takes_back(chair)
        else:
            chair.holder.bot = None
        if not own:
            exempt = sent.token == self._app or (self._seeded and sent.token == self.host)
            chair.handed_over = self.status == "playing" and not exempt
            chair.knows_from = self._last_event + 1 if chair.handed_over else chair.taken_at
            giver = "the app" if sent.token == self._app else "the host" if sent.token == self.host else "a friend"
            self._met[f"a token from {giver} in play"] += self.status == "playing"
        self._met["a handed-over seat replaces its own token"] += own and chair.handed_over
        chair.token = token

    def _name_substitute(self, chair, name, token, ref):
        player = self._one_who_went(token, ref) or self._new(chair.name)
        player.name, player.ref = name or player.name, ref or player.ref
        if chair.token:
            self._goes(chair)
        self._is_back(player)
        chair.substitute, chair.kept_for = player, None
        if self.status == "waiting" or player is chair.player:
            self._seat(chair, player)

    def _vacate(self, seat, by):
        if (chair := self.chairs[seat]).token:
            self._met["a substitute goes before taking over"] += bool(chair.substitute)
            self._goes(chair)
            chair.holder.left, chair.holder.removed = True, by != chair.token
            chair.token, chair.kept_for = None, chair.holder
        if self.status == "waiting":
            self.chairs[seat] = None

    def _replace_key(self, old, new):
        self.host = new if self.host == old else self.host
        for player in self.players:
            if player.went_with == old:
                player.went_with = new
                self._met["a key is replaced at a table that it has left"] += 1
        for _, chair in self._taken():
            if chair.token == old:
                chair.token = new
                self._met["a seat's key is replaced in play"] += self.status == "playing"

    def follow(self, event):
        """An event as a spectator sees it."""
        self._last_event, seat = event["id"], event["seat"]
        if event["timed_out"]:
            self.chairs[seat].holder.tallies["timeouts"] += 1
        match event["type"]:
            case "game_created":
                self._team_scores = [0, 0] if event["ruleset"] == "karnoeffel" else None
                self.chairs = [self._guest() if each["name"] else None for each in event["seats"]]
            case "seat_taken":
                (player, token), self._arriving = self._arriving, None
                came_at = event["id"] if self.status == "playing" else 0
                self.chairs[seat : seat + 1] = [Chair(player, token, player.name, taken_at=came_at, knows_from=came_at)]
                self._seat(self.chairs[seat], player)
            case "seat_opened":
                self.chairs[seat] = None
            case "game_started":
                self._start([each["player"] for each in event["seats"]])
            case "dealt":
                self._deal(event)
            case "duel_hand_ended":
                self._drink(event["duel_hand"], event["king"], event["peasant"])
            case "round_ended":
                self._credit(event["result"]["points"])
            case "game_ended":
                self._end(event)
        if event["type"] in ("seat_taken", "token_replaced"):
            chair = self.chairs[seat]
            assert (event["data"]["player"], event["data"]["returning"]) == (chair.player.number, self._returning)
        if event["type"] in ("token_replaced", "seat_changed", "player_changed"):
            self.chairs[seat].name = event["name"]

    def _guest(self):
        guest = next(self._guests)
        return Chair(self._new(guest["name"], guest["bot"], guest["ref"]), guest["token"], guest["name"])

    def _start(self, staying):
        chairs = {chair.player.number: chair for _, chair in self._taken()}
        self.status, self.chairs = "playing", [chairs.pop(number) for number in staying]
        for chair in chairs.values():  # They were away.
            self._goes(chair)
            chair.player.left = chair.player.removed = True

    def _deal(self, event):
        self.last_deal, self._dealt_in = event["id"], [bool(count) for count in event["card_counts"]]
        for _, chair in self._taken():
            self._met["a handed-over seat is dealt in"] += chair.handed_over and bool(chair.token)
            chair.handed_over = False
            if not (chair.token or chair.holder.bot):
                self._seat(chair, self._new(chair.name, "steady"))
            elif chair.substitute:
                self._met["a substitute takes over"] += 1
                self._seat(chair, chair.substitute)

    def _drink(self, hand, *duellists):
        for seat in duellists:
            tallies = self.chairs[seat].player.tallies
            tallies["sips"] += hand["result"] == "folded"
            tallies["shots"] += hand["result"] == "won" and hand["winner"] != seat

    def _credit(self, points):
        self.rounds.append([None] * len(points))
        for seat, own in enumerate(points):
            if seat < len(self._dealt_in) and self._dealt_in[seat]:
                player = self.rounds[-1][seat] = self.chairs[seat].player
                player.score, player.rounds = player.score + own, player.rounds + 1
        if self._team_scores:
            self._team_scores = [score + own for score, own in zip(self._team_scores, points, strict=False)]

    def _end(self, event):
        finished = [player for player in self.players if player.rounds]
        if self._somebody_moved or event["end_reason"] != "abandoned":
            self.winners = [player for player in finished if player.score == max(each.score for each in finished)]
        self._met["a winner has gone"] += any(self._seats_of(player) == [None] for player in self.winners)
        self.status = "finished"
        for _, chair in self._taken():
            chair.handed_over = False
