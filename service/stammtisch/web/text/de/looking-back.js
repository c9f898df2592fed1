export const lookingBack = {
  // The replay
  "All hands open": "Mit offenen Karten",
  "Round to look at": "Angezeigte Runde",
  "Round {round} has not been played to its end.": "Runde {round} ist nicht zu Ende gespielt.",
  "Reading the record…": "Das Protokoll wird gelesen …",
  "Read it again": "Noch einmal lesen",
  "On the table": "Auf dem Tisch",
  "All hands": "Die Karten aller Mitspielenden",
  "(decides it)": "(entscheidet)",
  Step: "Schritt",
  "First step": "Zum Anfang",
  "Step back": "Einen Schritt zurück",
  "Step forward": "Einen Schritt weiter",
  "Last step": "Zum Ende",
  "{step} of {steps}": "{step} von {steps}",

  // The verdict on the deals
  "Checking the deals…": "Das Geben wird geprüft …",
  "The deals check out.": "Beim Geben ging alles mit rechten Dingen zu.",
  "The deals fit the secret that the service has published.":
    "Die gegebenen Karten passen zum Geheimnis, das der Dienst veröffentlicht hat.",
  "Your own hand checks out.": "Deine eigenen Karten stimmen.",
  "The secret fits its seal, but no deal could be checked.":
    "Das Geheimnis passt zu seinem Siegel, aber die gegebenen Karten ließen sich nicht prüfen.",
  "Whoever opened this table set its deals, by a seed or by hand, so there is nothing to check.":
    "Wer diesen Tisch eröffnet hat, hat die Karten per Startwert oder von Hand festgelegt. Da gibt es nichts zu prüfen.",
  "This game was restored from a backup, so its deals cannot be proved.":
    "Dieses Spiel wurde aus einer Sicherung wiederhergestellt. Darum lässt sich nicht beweisen, dass fair gegeben wurde.",
  "The check of the deals could not be loaded. Reload the page to try again.":
    "Die Prüfung der Karten ließ sich nicht laden. Lade die Seite neu, um es noch einmal zu versuchen.",
  "The deals are unchecked, since the record could not be read.":
    "Das Geben ist ungeprüft, weil sich das Protokoll nicht lesen ließ.",
  "Check again": "Noch einmal prüfen",
  "The deals do not check out.": "Beim Geben stimmt etwas nicht.",
  "The service now gives another seal for its secret than the one this browser noted.":
    "Der Dienst nennt für sein Geheimnis jetzt ein anderes Siegel, als sich dieser Browser gemerkt hat.",
  "The secret that the service has published does not fit its seal.":
    "Das Geheimnis, das der Dienst veröffentlicht hat, passt nicht zu seinem Siegel.",
  "The players’ random text is not what this browser noted or sent.":
    "Die Zufallstexte sind andere, als dieser Browser gesehen oder geschickt hat.",
  "The record does not match the rounds that were played, from round {round} on.":
    "Ab Runde {round} passt das Protokoll nicht zu den gespielten Runden.",
  "The hands of round {round} do not follow from the secret.":
    "Die Karten von Runde {round} ergeben sich nicht aus dem Geheimnis.",
  "The hand that you were dealt in round {round} does not follow from the secret.":
    "Die Karten, die du in Runde {round} bekommen hast, ergeben sich nicht aus dem Geheimnis.",

  // What the verdict shows
  "What was checked": "Was geprüft wurde",
  "What this means": "Was das bedeutet",
  "Were the deals fair?": "Wurde ehrlich gegeben?",
  "Every card follows from a secret, which the service seals when the table opens and publishes at the end, and from random text that the players’ browsers add.":
    "Jede Karte ergibt sich aus einem Geheimnis, das der Dienst beim Eröffnen des Tisches versiegelt und am Ende veröffentlicht, und aus Zufallstexten, die eure Browser beisteuern.",
  "Checked in this browser": "In diesem Browser geprüft",
  "The secret fits the seal that this browser noted before the first deal.":
    "Das Geheimnis passt zu dem Siegel, das sich dieser Browser vor dem ersten Geben gemerkt hat.",
  "The secret fits the seal that this browser noted during the game.":
    "Das Geheimnis passt zu dem Siegel, das sich dieser Browser während des Spiels gemerkt hat.",
  "The secret fits the seal that the service gives now.":
    "Das Geheimnis passt zu dem Siegel, das der Dienst jetzt nennt.",
  "All hands of {count:one=1 round|other={count} rounds} were dealt again here, and match the record.":
    "Alle Karten aus {count:one=1 Runde|other={count} Runden} wurden hier noch einmal gegeben und stimmen mit dem Protokoll überein.",
  "The cards that you were dealt match in {count:one=1 round|other={count} rounds}.":
    "Die Karten, die du bekommen hast, stimmen in {count:one=1 Runde|other={count} Runden}.",
  "Your browser’s random text went into the shuffle last, so nobody could pick the deals.":
    "Der Zufallstext deines Browsers wurde als letzter eingemischt. Niemand konnte sich also die Karten aussuchen.",
  "Your browser’s random text is among those for the shuffle.":
    "Der Zufallstext deines Browsers steht auf der Liste fürs Mischen.",
  "Not checked": "Nicht geprüft",
  "The other hands of round {round}, which was cut short and is not in the record.":
    "Die Karten der anderen in Runde {round}, die abgebrochen wurde und nicht im Protokoll steht.",
  "Round {round}, which was cut short and is not in the record.":
    "Runde {round}, die abgebrochen wurde und nicht im Protokoll steht.",
  "The hands, since this page does not know how this game is dealt.":
    "Die Karten, denn diese Seite weiß nicht, wie bei diesem Spiel gegeben wird.",
  "That the secret was fixed before the first deal. This browser was not there to see.":
    "Ob das Geheimnis schon vor dem ersten Geben feststand. Dieser Browser war da nicht dabei.",
  "That the service did not try secrets until it liked the deals. This browser added no random text.":
    "Ob der Dienst Geheimnisse durchprobiert hat, bis ihm die Karten gefielen. Dieser Browser hat keinen Zufallstext beigesteuert.",
  "That {count:one=1 random text|other={count} random texts} really came from other players.":
    "Ob {count:one=1 Zufallstext wirklich von einer anderen Person am Tisch stammt|other={count} Zufallstexte wirklich von anderen am Tisch stammen}.",
  "That the cards stayed hidden. The service knew them all along.":
    "Ob die Karten geheim geblieben sind. Der Dienst kannte sie die ganze Zeit.",
  "The seating, the moves and the scores.": "Die Sitzordnung, die Züge und die Punkte.",
  "A second opinion": "Eine zweite Meinung",
  "With Stammtisch installed, this command checks the deals, and also every move and the scores.":
    "Wenn du Stammtisch installiert hast, prüft dieser Befehl das Geben und dazu jeden Zug und die Punkte.",
  Command: "Befehl",
};
