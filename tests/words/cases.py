"""What each piece of the syntax gives. The service's engine and the page's are both held to this table."""

SEVENS = ["7C", "7D", "7H"]
CARDS = "{count:one=a card|other={count:word} cards}"
PLACE = "{place}{place:nth:one=st|two=nd|few=rd|other=th}"

# A template, its values, and what it gives in English and with German words and grammar.
CASES = [
    ("{name} and {name}", {"name": "Ada"}, "Ada and Ada", "Ada and Ada"),
    ("{name}", {"name": "{name} $& \\1 a|b=c"}, "{name} $& \\1 a|b=c", "{name} $& \\1 a|b=c"),
    ("{names}", {"names": ["Ada", "Ben"]}, "Ada, Ben", "Ada, Ben"),
    ("{names:and}", {"names": []}, "", ""),
    ("{names:and}", {"names": ["Ada"]}, "Ada", "Ada"),
    ("{names:and}", {"names": ["Ada", "Ben", "Cem"]}, "Ada, Ben and Cem", "Ada, Ben und Cem"),
    ("{names:or}", {"names": ["Ada", "Ben", "Cem"]}, "Ada, Ben or Cem", "Ada, Ben oder Cem"),
    ("{card:name}", {"card": "QS"}, "the queen of spades", "Pik-Dame"),
    ("{card:name/dative}", {"card": "QS"}, "the queen of spades", "der Pik-Dame"),
    ("{card:name/dative}", {"card": "10H"}, "the 10 of hearts", "Herz-Zehn"),
    ("{cards:name:and}", {"cards": ["2C", "AD"]}, "the 2 of clubs and the ace of diamonds", "Kreuz-Zwei und Karo-Ass"),
    ("{cards:sign:cards}", {"cards": ["10H", "QS"]}, "10♥ Q♠", "10♥ D♠"),
    ("{cards:cards}", {"cards": SEVENS}, "7C 7D 7H", "7C 7D 7H"),
    ("{cards:set}", {"cards": SEVENS}, "three 7s", "drei Siebenen"),
    ("{cards:set}", {"cards": ["QH"]}, "one queen", "eine Dame"),
    ("{cards:set}", {"cards": ["KC", "KD", "KH", "KS"] * 2}, "eight kings", "acht Könige"),
    ("{suit:suit} {rank:rank}", {"suit": "S", "rank": "J"}, "spades jacks", "Pik Buben"),
    ("{counts:word}", {"counts": [0, 3, 12, 13]}, "0, three, twelve, 13", "0, drei, zwölf, 13"),
    ("{moves:term:or}", {"moves": ["pass", "juggle"]}, "pass or juggle", "passen oder juggle"),
    ("{seconds:time}", {"seconds": 1}, "1 s", "1 Sekunde"),
    ("{seconds:time}", {"seconds": 120}, "120 s", "120 Sekunden"),
    ("{seconds:time}", {"seconds": 121}, "3 minutes", "3 Minuten"),
    ("{seconds:time}", {"seconds": 7201}, "3 hours", "3 Stunden"),
    ("{seconds:duration}", {"seconds": 0}, "0 seconds", "0 Sekunden"),
    ("{seconds:duration}", {"seconds": 1.5}, "1.5 seconds", "1,5 Sekunden"),
    ("{seconds:duration}", {"seconds": 60}, "1 minute", "1 Minute"),
    ("{seconds:duration}", {"seconds": 604_799}, "604,799 seconds", "604.799 Sekunden"),
    ("{seconds:duration}", {"seconds": 604_800}, "7 days", "7 Tage"),
    (CARDS, {"count": 1}, "a card", "a card"),
    (CARDS, {"count": 2}, "two cards", "zwei cards"),
    ("{names:one=wins|other=win}", {"names": ["Ada"]}, "wins", "wins"),
    ("{names:one=wins|other=win}", {"names": ["Ada", "Ben"]}, "win", "win"),
    ("{count:other=a=b}", {"count": 1}, "a=b", "a=b"),
    *(
        (PLACE, {"place": int(said[:-2])}, said, f"{said[:-2]}th")
        for said in ("1st", "2nd", "3rd", "4th", "11th", "22nd")
    ),
]
# It goes before the real German. Each template stands for itself, so that it is said with German grammar.
CATALOG = {
    "": {template: template for template, *_ in CASES},
    "dative": {"the queen of {suit:suit}": "der {suit:suit}-Dame"},
}
