// Looking back at this game in German, written by a language model.

export const replay = {
  "{giver} to {taker}": "{giver} an {taker}",
  "has passed": "hat gepasst",
  "out in place {place}": "fertig als Nummer {place}",
  "Revolution: low beats high": "Revolution: Niedrig schlägt hoch",
  "The cards of {count:one=1 duel hand|other={count} duel hands} match too.":
    "Auch die Karten aus {count:one=1 Hand|other={count} Händen} im Duell stimmen.",
  "The cards of the duel after round {round} do not follow from the secret.":
    "Die Karten im Duell nach Runde {round} ergeben sich nicht aus dem Geheimnis.",
};
