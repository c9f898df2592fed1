// Plays both games to the end with openapi-generator's Go client. docs/sdks.md tells how to run it.
package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log"
	"net/http"
	"os"
	"strings"
	"time"

	"example.com/sdk/stammtisch"
)

var (
	spectator = context.Background()
	bold      = map[string]string{"duel_offer": "challenge", "duel_answer": "accept", "duel": "call"}
)

func ok[T any](reply *T, _ *http.Response, err error) *T {
	var refused *stammtisch.GenericOpenAPIError
	if errors.As(err, &refused) {
		if problem, isProblem := refused.Model().(stammtisch.Problem); isProblem {
			log.Fatalf("%s: %s", problem.Code, problem.Detail)
		}
	}
	if err != nil {
		log.Fatal(err)
	}
	return reply
}

func takeTurn(api *stammtisch.APIClient, token string, view *stammtisch.View) {
	player := context.WithValue(spectator, stammtisch.ContextAccessToken, token)
	key := rand.Text() // With this, a move whose reply is lost can be sent again.
	if kind, inDuel := bold[view.Phase]; inDuel {
		dare := stammtisch.NewDuelMove(kind)
		dare.SetVersion(view.Version)
		ok(api.PlayAPI.MakeDuelMove(player, view.Id).DuelMove(*dare).IdempotencyKey(key).Execute())
		return
	}
	hint := ok(api.PlayAPI.GetHint(player, view.Id).Execute())
	move := stammtisch.Move{Type: hint.Type, Cards: hint.Cards}
	move.SetVersion(hint.Version)
	ok(api.PlayAPI.MakeMove(player, view.Id).Move(move).IdempotencyKey(key).Execute())
}

// play watches as a spectator, and moves whenever one of our people is on turn.
func play(api *stammtisch.APIClient, table *stammtisch.NewGame) *stammtisch.View {
	game := ok(api.GamesAPI.CreateGame(spectator).NewGame(*table).Execute())
	view := ok(api.PlayAPI.GetView(spectator, game.Id).Execute())
	for view.Status == "playing" {
		if turn := view.Turn.Get(); turn != nil && game.Seats[*turn].GetToken() != "" {
			takeTurn(api, game.Seats[*turn].GetToken(), view)
		}
		view = ok(api.PlayAPI.GetView(spectator, game.Id).Wait(60).AfterVersion(view.Version).Execute())
	}
	var winners []string
	for _, seat := range view.Winners {
		winners = append(winners, view.Seats[seat].GetName())
	}
	fmt.Printf("%s: %s, won by %s\n", view.Ruleset, view.GetEndReason(), strings.Join(winners, " and "))
	return view
}

func main() {
	config := stammtisch.NewConfiguration()
	config.Servers[0].URL = "http://127.0.0.1:8000"
	if len(os.Args) > 1 {
		config.Servers[0].URL = strings.TrimSuffix(os.Args[1], "/")
	}
	config.HTTPClient = &http.Client{Timeout: 70 * time.Second} // above the longest wait
	api := stammtisch.NewAPIClient(config)

	var ada, ben, cem, bot stammtisch.SeatRequest
	ada.SetName("Ada")
	ben.SetName("Ben")
	cem.SetName("Cem")
	bot.SetBot(stammtisch.BOTLEVEL_STEADY)
	var twoRounds, twoWins stammtisch.ChosenOptions
	twoRounds.SetRounds(2)
	twoWins.SetRoundsToWin(2)

	// Bots may shirk a duel, so this table has none.
	table := stammtisch.NewNewGame(stammtisch.RULESETID_KING_AND_PEASANT, []stammtisch.SeatRequest{ada, ben, cem})
	table.SetOptions(twoRounds)
	duel := ok(api.PlayAPI.GetDuel(spectator, play(api, table).Id).Execute())
	hand := duel.Hands[len(duel.Hands)-1]
	fmt.Printf("duel: %s, %s against %s\n", duel.GetOutcome(), hand.KingCard, hand.PeasantCard)

	table = stammtisch.NewNewGame(stammtisch.RULESETID_KARNOEFFEL, []stammtisch.SeatRequest{ada, bot, ben, bot})
	table.SetOptions(twoWins)
	view := play(api, table)
	var takers []string
	for _, event := range ok(api.EventsAPI.ListEvents(spectator, view.Id).Execute()).Events {
		if event.Type == "trick_won" {
			takers = append(takers, view.Seats[event.GetSeat()].GetName())
		}
	}
	fmt.Printf("tricks: %d, the last to %s\n", len(takers), takers[len(takers)-1])
}
