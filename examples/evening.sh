#!/bin/sh
# Hosts an evening of King and Peasant with curl, against `make run` or the URL given as its argument.
# Four start, one steps away and returns, one loses her phone, a fifth drops in, the King goes home, they pause, call
# the last round, are asked to a rematch and read the standings. Everybody plays the hinted move.
set -eu
API=${1:-http://127.0.0.1:8000}

# call METHOD PATH TOKEN [BODY]. A refusal ends the script, with its reason.
call() {
  reply=$(curl -sS --fail-with-body -X "$1" "$API/v1/games$2" ${3:+-H "Authorization: Bearer $3"} ${4:+-d "$4"}) ||
    { printf '%s %s: %s\n' "$1" "$2" "$reply" >&2; exit 1; }
  printf '%s\n' "$reply"
}
# The first value of a field in the JSON on standard input. A real client has a JSON parser.
field() { grep -o "\"$1\":[^,}]*" | head -n 1 | cut -d : -f 2 | tr -d '"'; }
token_of() { eval "echo \${TOKEN_$1:-}"; }
name_of() { eval "echo \$NAME_$1"; }
seats() {
  call GET "$GAME" "" | grep -o '{"seat":[^}]*}' | while read -r seat; do
    marks=
    for mark in away handed_over sitting_out; do [ "$(echo "$seat" | field $mark)" = false ] || marks="$marks, $mark"; done
    printf '  %s (%s%s)' "$(echo "$seat" | field name | sed 's/^null$/open/')" "$(echo "$seat" | field score)" "$marks"
  done
  echo
}

# play_until PATTERN: until the spectator's view has it. The service moves for a seat that is away or handed over.
play_until() {
  while VIEW=$(call GET "$GAME/view" "") && ! echo "$VIEW" | grep -q "$1"; do
    turn=$(echo "$VIEW" | field turn)
    token=$(token_of "$turn")
    if [ -n "$token" ] && ! echo "$VIEW" | grep -Eq "\{\"seat\":$turn,[^}]*\"(away|handed_over)\":true"; then
      call POST "$GAME/moves" "$token" "$(call GET "$GAME/hint" "$token")" >/dev/null
    else
      call GET "$GAME/view?wait=30&after_version=$(echo "$VIEW" | field version)" "" >/dev/null
    fi
  done
}

# sit_down NAME
sit_down() {
  seated=$(call POST "$GAME/seats" "" "{\"name\": \"$1\", \"invite\": \"$INVITE\"}")
  SEAT=$(echo "$seated" | field seat)
  eval "TOKEN_$SEAT=$(echo "$seated" | field token) NAME_$SEAT=$1"
}

echo "Four start, and play until they are bored. Any of them may run the table."
created=$(call POST "" "" '{"ruleset": "king_and_peasant", "options": {"rounds": 0, "drop_in": true},
  "seats": [{}, {}, {}, {}], "turn_seconds": 60, "away_after": 2, "shared_host": true}')
GAME=/$(echo "$created" | field id)
INVITE=$(echo "$created" | field invite)
for name in Ada Ben Cem Dora; do sit_down $name; done
seats

echo "Ben fetches the drinks, and a bot stands in for the first round."
call PATCH "$GAME/seats/1" "$(token_of 1)" '{"away": true}' >/dev/null
echo "Dora loses her phone. Ada hands her the seat again, and its new token sees no card until the next deal."
given=$(call POST "$GAME/seats/3/token" "$(token_of 0)" | field token)
# Ada knows that token, so Dora replaces it at once.
eval "TOKEN_3=$(call POST "$GAME/seats/3/token" "$given" | field token)"
seats
play_until '"last_round":{'
echo "Ben is back."
call PATCH "$GAME/seats/1" "$(token_of 1)" '{"away": false}' >/dev/null
play_until '"phase":"play","round":[2-9]'

echo "Eli drops in, and waits for the next deal."
sit_down Eli
seats
play_until '"phase":"duel_offer"'
seats

king=$(echo "$VIEW" | sed 's/.*"king_and_peasant":{//' | field king)
echo "The King, $(name_of "$king"), goes home. There is no duel, and the cards are dealt."
call DELETE "$GAME/seats/$king" "$(token_of "$king")" >/dev/null
eval "TOKEN_$king="
seats

ELI=$(token_of "$SEAT")
echo "Eli pauses the game. On turn: $(call PATCH "$GAME" "$ELI" '{"paused": true}' | field turn)"
call POST "$GAME/messages" "$ELI" '{"text": "One more round, then a fresh game?"}' >/dev/null
call PATCH "$GAME" "$ELI" '{"paused": false}' >/dev/null

echo "Eli calls the last round."
call POST "$GAME/end" "$ELI" '{"after_round": true}' >/dev/null
play_until '"status":"finished"'
echo "The game is $(echo "$VIEW" | field end_reason)."
seats

echo "Eli asks for a rematch, which waits for the others."
EARLIER=$GAME
GAME=/$(call POST "$EARLIER/rematch" "$ELI" '{"ask": true}' | field id)
seats
for seat in 0 1 2 3; do
  [ "$seat" = "$king" ] || call POST "$EARLIER/rematch" "$(token_of $seat)" >/dev/null
done
echo "All say yes, and the rematch is $(call GET "$GAME" "" | field status)."
seats

echo "The standings of the first game:"
call GET "$EARLIER/standings" "" | grep -o '{"player":[^}]*}' | while read -r row; do
  printf '%s. %s has %s' $(for name in place name score; do echo "$row" | field $name; done)
  [ "$(echo "$row" | field left)" = false ] && echo || echo ", went home"
done
