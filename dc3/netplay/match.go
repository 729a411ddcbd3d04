package netplay

import (
	"context"
	"errors"
	"fmt"
	"time"

	"bitply/dc3"
)

// match is one game on the server. A single goroutine does all its writing, so
// both hellos are out before any move.
type match struct {
	server  *Server
	id      string
	players [2]*Peer
	full    chan struct{} // closed when both have joined
	over    chan struct{}
	vacated chan dc3.Color // hears of a seat that is wanted, and whose holder has left
}

const reuseGrace = 250 * time.Millisecond

// reclaim waits a moment for a taken seat. A player whose input has ended may
// have sent its moves ahead and still be listening, so its game goes on until
// somebody else wants the seat.
func (m *match) reclaim(color dc3.Color) {
	select {
	case <-m.over:
	case <-time.After(reuseGrace):
	case <-m.players[color].ended:
		select {
		case m.vacated <- color:
		default:
		}
		select {
		case <-m.over:
		case <-time.After(reuseGrace + m.server.Gap):
		}
	}
}

func (m *match) play(ctx context.Context) dc3.Log {
	log := dc3.Log{ID: m.id, Start: m.server.Board.Start()}
	for color, player := range m.players {
		log.Players[color] = player.conn.RemoteAddr().String()
		_ = player.Send(m.id + " " + dc3.Color(color).String()) // a failure shows as Gone
	}
	log.Result = m.relay(ctx, &log).Error()
	// Without a referee, players leave a finished game, or let its clock run out.
	if game, err := log.Game(); game.Outcome().Decisive() || err == nil && game.Outcome().Over() {
		log.Result = game.Outcome().String()
	}
	return log
}

// relay passes moves on, and returns why the game ended.
func (m *match) relay(ctx context.Context, log *dc3.Log) error {
	game := dc3.NewGame(log.Start)
	for turn := dc3.White; len(log.Moves) < MaxGameMoves; turn = turn.Other() {
		gap := time.After(m.server.Gap)
		line, err := m.nextMove(ctx, turn, game)
		if err != nil {
			return err
		}
		<-gap
		move, _ := MoveIn(line) // nextMove has checked it
		log.Moves = append(log.Moves, move)
		if err := m.tellBoth(line); err != nil {
			return err
		}
		if outcome := game.Outcome(); outcome.Over() {
			time.Sleep(m.server.Gap)
			return m.announce(outcome.String())
		}
	}
	return m.announce(fmt.Sprintf("stopped after %d moves", MaxGameMoves))
}

func (m *match) announce(result string) error {
	_ = m.tellBoth(gameOver + result + ".") // a player may have left on seeing the result
	return errors.New(result)
}

func (m *match) tellBoth(line string) (err error) {
	for color, player := range m.players {
		if player.Send(line) != nil {
			err = fmt.Errorf("%v stopped reading", dc3.Color(color))
		}
	}
	return err
}

// nextMove waits for an acceptable line from the mover. What the other player
// sends meanwhile waits for that player's turn. Only a referee plays it in game.
func (m *match) nextMove(ctx context.Context, turn dc3.Color, game *dc3.Game) (string, error) {
	mover, other := m.players[turn], m.players[turn.Other()]
	var late <-chan time.Time
	if m.server.MoveTime > 0 {
		late = time.After(m.server.MoveTime)
	}
	for range MaxRefusals {
		select {
		case <-ctx.Done():
			return "", errors.New("the server shut down")
		case <-mover.Gone():
			return "", fmt.Errorf("%v left", turn)
		case <-other.Gone():
			return "", fmt.Errorf("%v left", turn.Other())
		case color := <-m.vacated:
			return "", fmt.Errorf("%v left", color)
		case <-late:
			_ = m.tellBoth(fmt.Sprintf("Timeout of %d ms triggered: Game over.", m.server.MoveTime.Milliseconds()))
			return "", fmt.Errorf("%v ran out of time", turn)
		case line := <-mover.Lines():
			move, err := MoveIn(line.Text)
			if err == nil && m.server.Referee {
				err = game.Play(move)
			}
			if err == nil {
				return line.Text, nil
			}
			if mover.refuse(err) != nil {
				return "", fmt.Errorf("%v stopped reading", turn)
			}
		}
	}
	return "", fmt.Errorf("%v sent %d bad lines", turn, MaxRefusals)
}
