// The rules and options of Karnöffel in German, written by a language model.

export const rules = {
  "2 against 2, since 1426": "2 gegen 2, seit 1426",
  "Europe’s oldest recorded card game. A 2 beats the king, the Devil beats the Pope, and partners talk out loud.":
    "Europas ältestes bezeugtes Kartenspiel. Eine Zwei sticht den König, der Teufel den Papst, und Partner reden laut miteinander.",
  "{court} of the suit led": "{court} der angespielten Farbe",
  "10 down to 2 of the suit led": "10 bis 2 der angespielten Farbe",
  "The highest card on the ladder takes the trick, and any other card never wins. The trump king, {queen}, 10, 9, 8 and an unled 7 are plain cards of their suit.":
    "Die höchste Karte der Rangfolge macht den Stich, jede andere sticht nie. König, {queen}, Zehn, Neun, Acht und eine nicht ausgespielte Sieben der Trumpffarbe sind gewöhnliche Karten ihrer Farbe.",
  Ladder: "Ränge",
  "The ladder": "Die Rangfolge",
  "Rounds to win": "Runden zum Sieg",
  "Until we stop": "Bis wir aufhören",
  "The Devil may open": "Der Teufel darf eröffnen",
  "The trump 7 may be led to a round’s first trick.":
    "Die Trumpf-Sieben darf zum ersten Stich einer Runde ausgespielt werden.",
  "Any card may be led, even the Devil to the first trick.":
    "Jede Karte darf ausgespielt werden, auch der Teufel zum ersten Stich.",
  "Tame Devil": "Zahmer Teufel",
  "As at many tables, the trump 7 may not be led to a round’s first trick.":
    "Wie an vielen Tischen darf die Trumpf-Sieben nicht zum ersten Stich einer Runde ausgespielt werden.",
  "beats {ranks}": "sticht {ranks}",
  Karnöffel: "Karnöffel",
  "beats all": "sticht alles",
  Devil: "Teufel",
  "only when led": "nur ausgespielt",
  Pope: "Papst",
  "beats the Kaiser": "sticht den Kaiser",
  Kaiser: "Kaiser",
  Oberstecher: "Oberstecher",
  Unterstecher: "Unterstecher",
  Farbenstecher: "Farbenstecher",
  "beats 10 to 2": "sticht 10 bis 2",
  "You play until somebody calls the last round. Then the team with more rounds wins.":
    "Ihr spielt, bis jemand die letzte Runde ansagt. Dann gewinnt das Team mit mehr Runden.",
  "The first team to win {count:one=a round|other={count} rounds} wins the game.":
    "Das Team, das zuerst {count:one=eine Runde|other={count} Runden} holt, gewinnt das Spiel.",
  "The first team to win the agreed number of rounds wins the game.":
    "Das Team, das zuerst die vereinbarte Zahl an Runden holt, gewinnt das Spiel.",
  "Take three of the five tricks with the partner opposite you.":
    "Mach mit deinem Partner gegenüber drei der fünf Stiche.",
  "The play": "Das Spiel",
  "There are no aces. Everyone gets five cards, the first face up. The lowest face-up card names the trump suit.":
    "Es gibt keine Asse. Alle bekommen fünf Karten, die erste offen. Die niedrigste offene Karte bestimmt die Trumpffarbe.",
  "Play any card: nobody has to follow suit. Whoever takes a trick leads the next.":
    "Spiel, was du willst: Niemand muss Farbe bedienen. Wer den Stich macht, spielt zum nächsten aus.",
  "Only seven trumps have powers, and the 7 only when it is led.":
    "Nur sieben Trümpfe stechen, und die Sieben nur, wenn sie ausgespielt wird.",
  "At this table the trump 7 may not be led to a round’s first trick.":
    "An diesem Tisch darf die Trumpf-Sieben nicht zum ersten Stich einer Runde ausgespielt werden.",
  "Partners may advise each other, but the whole table hears it. Bluffing is part of the game.":
    "Partner dürfen sich beraten, aber der ganze Tisch hört mit. Bluffen gehört dazu.",
  "The ladder, if hearts are trumps": "Die Rangfolge, wenn Herz Trumpf ist",
};
