// The rules and options of King and Peasant in German, written by a language model.

export const rules = {
  "King and Peasant": "König und Bauer",
  "3 to 12 players": "3 bis 12 Spieler",
  "Shed your cards first and wear the crown. Finish last, and you may duel for it with a card on your forehead.":
    "Wer zuerst alle Karten los ist, trägt die Krone. Wer übrig bleibt, darf sich um sie duellieren, mit einer Karte auf der Stirn.",
  "Sips and shots are only counted: each table decides what they stand for.":
    "Schlucke und Kurze werden nur gezählt: Wofür sie stehen, entscheidet jeder Tisch selbst.",
  Rounds: "Runden",
  "Until we stop": "Bis wir aufhören",
  "Come and go": "Kommen und gehen",
  "Latecomers play from the next deal, and anyone may go home early.":
    "Wer später kommt, spielt ab der nächsten Runde mit, und alle dürfen früher heimgehen.",
  Decks: "Kartenspiele",
  "Usually one for up to five players, and two from six.": "Üblich ist eines bis fünf Spieler, ab sechs sind es zwei.",
  Opening: "Eröffnung",
  "What goes with the 3 of clubs.": "Was mit der Kreuz-Drei gelegt wird.",
  "What goes with the 2 of clubs.": "Was mit der Kreuz-Zwei gelegt wird.",
  "Every 3 held": "Alle Dreien",
  "Any 3s": "Beliebige Dreien",
  "Every 2 held": "Alle Zweien",
  "Any 2s": "Beliebige Zweien",
  "Who opens": "Wer eröffnet",
  "King or Peasant open with any play, once there are titles.":
    "König oder Bauer eröffnen beliebig, sobald es Titel gibt.",
  "The 3 of clubs": "Die Kreuz-Drei",
  "The 2 of clubs": "Die Kreuz-Zwei",
  "The Peasant": "Der Bauer",
  "The King": "Der König",
  "Cards to beat a play": "Karten zum Überbieten",
  "Compared with the last play.": "Verglichen mit dem, was zuletzt gelegt wurde.",
  "At least as many": "Mindestens so viele",
  "Exactly as many": "Genau so viele",
  "2s are high": "Zweien sind am höchsten",
  "They beat aces, and the 3 is the lowest rank.": "Sie schlagen Asse, und die Drei ist der niedrigste Wert.",
  "The same rank will do": "Gleicher Wert genügt",
  "A 7 may go on a 7.": "Eine Sieben darf auf eine Sieben.",
  "A pass is final": "Gepasst ist gepasst",
  "Whoever passes is skipped until the table is cleared.": "Wer passt, setzt aus, bis der Tisch abgeräumt wird.",
  Revolution: "Revolution",
  "Four or more of a kind reverse the ranks.": "Vier oder mehr gleiche Karten kehren die Rangfolge um.",
  "Cards exchanged": "Karten im Tausch",
  "What King and Peasant each hand over after the deal.": "So viele geben König und Bauer einander nach dem Geben.",
  "No exchange": "Kein Tausch",
  "The King chooses": "Der König wählt",
  "The King gives the Peasant any cards, instead of the lowest.":
    "Der König gibt dem Bauern beliebige Karten statt der niedrigsten.",
  "Vice King and Vice Peasant": "Vizekönig und Vizebauer",
  "With four or more, titles for the second out and the last but one.":
    "Ab vier Spielern bekommen auch der Zweite und der Vorletzte einen Titel.",
  "With four or more, the second out and the last but one swap a card.":
    "Ab vier Spielern tauschen der Zweite und der Vorletzte eine Karte.",
  Duels: "Duelle",
  "Between rounds the Peasant may challenge the King.": "Zwischen den Runden darf der Bauer den König herausfordern.",
  "Hands to win a duel": "Hände zum Duellsieg",
  "Each lost hand is a shot.": "Jede verlorene Hand kostet einen Kurzen.",
  "Folds allowed": "Erlaubte Ausstiege",
  "After so many, both must call until a hand is won.": "Danach müssen beide mitgehen, bis eine Hand gewonnen ist.",
  "Aces are high, and the Peasant may duel for the crown.":
    "Asse sind am höchsten, und der Bauer darf sich um die Krone duellieren.",
  President: "Präsident",
  "2s are high, plays match in number, and the King chooses what to give. Vice titles, and no duels.":
    "Zweien sind am höchsten, die Anzahl muss stimmen, und der König wählt, was er abgibt. Mit Vizetiteln, ohne Duelle.",
  "As President, but a pass is final, and four of a kind reverse the ranks.":
    "Wie Präsident, aber gepasst ist gepasst, und vier gleiche Karten kehren die Rangfolge um.",
  "The 3 of clubs opens, together with any other 3s that its holder likes.":
    "Die Kreuz-Drei eröffnet, zusammen mit beliebigen weiteren Dreien.",
  "The 2 of clubs opens, together with any other 2s that its holder likes.":
    "Die Kreuz-Zwei eröffnet, zusammen mit beliebigen weiteren Zweien.",
  "The 3 of clubs opens, together with every other 3 in that hand.":
    "Die Kreuz-Drei eröffnet, zusammen mit allen anderen Dreien auf dieser Hand.",
  "The 2 of clubs opens, together with every other 2 in that hand.":
    "Die Kreuz-Zwei eröffnet, zusammen mit allen anderen Zweien auf dieser Hand.",
  "The play": "Das Spiel",
  "Ranks run from 3 up to ace, and then 2. Suits do not matter.":
    "Die Werte steigen von der Drei bis zum Ass, darüber steht die Zwei. Farben zählen nicht.",
  "Ranks run from 2 up to ace. Suits do not matter.":
    "Die Werte steigen von der Zwei bis zum Ass. Farben zählen nicht.",
  "There are two decks, so the first holder of that card from the dealer’s left opens.":
    "Ihr spielt mit zwei Kartenspielen. Es eröffnet, wer diese Karte links vom Geber als Erster hat.",
  "Once there are titles, the King opens instead, with any play.":
    "Sobald es Titel gibt, eröffnet stattdessen der König, womit er will.",
  "Once there are titles, the Peasant opens instead, with any play.":
    "Sobald es Titel gibt, eröffnet stattdessen der Bauer, womit er will.",
  "Play one or more cards of one rank. To beat a play you need the same rank or a higher one.":
    "Leg eine Karte oder mehrere mit gleichem Wert. Zum Überbieten brauchst du denselben oder einen höheren Wert.",
  "Play one or more cards of one rank. To beat a play you need a higher rank.":
    "Leg eine Karte oder mehrere mit gleichem Wert. Zum Überbieten brauchst du einen höheren Wert.",
  "You need exactly as many cards as the last play.": "Du brauchst genau so viele Karten, wie zuletzt gelegt wurden.",
  "You need at least as many cards as the last play: three 7s may go on one 6.":
    "Du brauchst mindestens so viele Karten, wie zuletzt gelegt wurden: Drei Siebenen dürfen auf eine Sechs.",
  "If you pass, you are skipped until the table is cleared. On a clean table you must play.":
    "Wenn du passt, setzt du aus, bis der Tisch abgeräumt wird. Auf den leeren Tisch musst du legen.",
  "You may pass, and still play when your turn comes again. On a clean table you must play.":
    "Du darfst passen und trotzdem legen, wenn du wieder dran bist. Auf den leeren Tisch musst du legen.",
  "When all the others have passed, the table is cleared and the last to play leads. {highest} clear it at once. If the leader is out, the next player leads.":
    "Haben alle anderen gepasst, wird der Tisch abgeräumt, und wer zuletzt gelegt hat, spielt aus. {highest} räumen ihn sofort ab. Ist dieser Spieler schon fertig, spielt der nächste aus.",
  "Four or more cards are a revolution: the ranks are reversed until the next one or the round’s end. Meanwhile {lowest} are highest, and clear the table.":
    "Vier oder mehr Karten sind eine Revolution: Bis zur nächsten oder bis zum Ende der Runde ist die Rangfolge umgekehrt. So lange sind {lowest} am höchsten und räumen den Tisch ab.",
  "You play until somebody calls the last round. Then the highest score wins.":
    "Ihr spielt, bis jemand die letzte Runde ansagt. Dann gewinnt, wer die meisten Punkte hat.",
  "After {count:one=one round|other={count} rounds} the highest score wins.":
    "Nach {count:one=einer Runde|other={count} Runden} gewinnt, wer die meisten Punkte hat.",
  "After the last round the highest score wins.": "Nach der letzten Runde gewinnt, wer die meisten Punkte hat.",
  "The score": "Die Wertung",
  "You score a point for each player who finishes after you.":
    "Du bekommst einen Punkt für jeden, der nach dir fertig wird.",
  "With four or more, the second out is Vice King and the last but one Vice Peasant.":
    "Ab vier Spielern wird der Zweite Vizekönig und der Vorletzte Vizebauer.",
  "If either folds, both take a sip and draw again. After {count:one=one fold|other={count} folds} both must call until a hand is won.":
    "Steigt einer aus, trinken beide einen Schluck und ziehen neu. Nach {count:one=einem Ausstieg|other={count} Ausstiegen} müssen beide mitgehen, bis eine Hand gewonnen ist.",
  "At this table nobody may fold.": "An diesem Tisch darf niemand aussteigen.",
  "The duel": "Das Duell",
  "Between rounds the Peasant may challenge the King. If the King declines, all titles lapse.":
    "Zwischen den Runden darf der Bauer den König herausfordern. Lehnt der König ab, verfallen alle Titel.",
  "Between rounds the Peasant may challenge the King. If the King declines, all titles lapse and there is no exchange.":
    "Zwischen den Runden darf der Bauer den König herausfordern. Lehnt der König ab, verfallen alle Titel, und es wird nicht getauscht.",
  "Each gets a card on their forehead and sees only the other’s. The Peasant speaks first, and after a call the King does.":
    "Beide bekommen eine Karte an die Stirn und sehen nur die des anderen. Der Bauer spricht zuerst, und geht er mit, ist der König dran.",
  "If both call, the higher rank wins the hand and the loser takes a shot. The 2 is lowest and the ace highest. Equal ranks draw again.":
    "Gehen beide mit, gewinnt der höhere Wert die Hand, und der Verlierer trinkt einen Kurzen. Die Zwei ist am niedrigsten, das Ass am höchsten. Bei Gleichstand wird neu gezogen.",
  "The first to win {count:one=a hand|other={count} hands} wins the duel. If that is the Peasant, the two swap titles.":
    "Wer zuerst {count:one=eine Hand|other={count} Hände} gewinnt, gewinnt das Duell. Ist das der Bauer, tauschen die beiden die Titel.",
  "After the deal the King gets the Peasant’s {count:one=highest card|other={count} highest cards}, and chooses as many to give back. Only those two see which.":
    "Nach dem Geben bekommt der König die {count:one=höchste Karte|other={count} höchsten Karten} des Bauern und sucht ebenso viele aus, die er zurückgibt. Nur die beiden sehen, welche.",
  "After the deal the King’s {count:one=lowest card|other={count} lowest cards} and the Peasant’s highest change hands. Only those two see which.":
    "Nach dem Geben tauscht der König seine {count:one=niedrigste Karte gegen die höchste|other={count} niedrigsten Karten gegen die höchsten} des Bauern. Nur die beiden sehen, welche.",
  "The Vice King’s lowest card and the Vice Peasant’s highest change hands too.":
    "Auch der Vizekönig tauscht seine niedrigste Karte gegen die höchste des Vizebauern.",
  "A latecomer sits out until the next deal, and starts with no points. The table takes up to twelve.":
    "Wer später kommt, wartet auf die nächste Runde und fängt mit null Punkten an. Am Tisch ist Platz für zwölf.",
  "If you leave, a bot finishes your round. It stays on if there would be fewer than three.":
    "Wenn du gehst, spielt ein Bot deine Runde zu Ende. Er bleibt sitzen, wenn es sonst weniger als drei wären.",
  "If the holder of a title leaves, all titles lapse.": "Geht jemand mit Titel, verfallen alle Titel.",
  "Get rid of your cards. The first out is King, and the last one holding cards is the Peasant.":
    "Werde deine Karten los. Wer zuerst fertig ist, wird König, und wer als Letzter noch Karten hat, wird Bauer.",
};
