package selfplay

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bitply/hex/internal/neural"
	"bitply/hex/rules"
	"bitply/search/mcts"
)

// Where PyTorch finds a GPU, these tests run the kernels on it. Elsewhere they run emulated.

func TestFusedTrunkHasPyTorchsAnswersAndGradient(t *testing.T) {
	for _, name := range []string{"7x6", "13", "17x18"} {
		size := must(rules.ParseSize(name))
		played := newPlayer(size, pathFinder{}, rand.New(rand.NewPCG(1, 2)), hasty).Play(nil).All(0)
		got := numbers(runPython(t, batchOf([]example{played[0], played[2], played[4]}), `
import fused, gpu
torch.manual_seed(1)
net = network.Network(3, 64).to(gpu.DEVICE)
for p in net.parameters():
    p.data += 0.1 * torch.randn_like(p) * (p.dim() == 1)
    p.grad = torch.zeros_like(p)
planes, both = samples.unpack(shape, rows.to(gpu.DEVICE)).planes, []
for forward in fused.Trunk(net), net:
    logits, odds = forward(planes)
    (logits.logsumexp(1) + odds).mean().backward()
    with torch.no_grad():
        both.append([logits, odds, *forward(planes), *(p.grad.clone() for p in net.parameters())])
    net.zero_grad(False)
print(*(((a - b).norm() / b.norm()).item() for a, b in zip(*both)))`))
		for i, off := range got {
			// Rounding moves a few activations across zero, which changes the gradient more.
			if !(off < 0.01 || i >= 4 && off < 0.08) {
				t.Errorf("%v: tensor %d of %d is off by %.3f", size, i+1, len(got), off)
			}
		}
	}
}

func TestKernelFillsInAndMakesPlanesAsGoDoes(t *testing.T) {
	for _, name := range []string{"11", "13x12", "6x19"} {
		size := must(rules.ParseSize(name))
		for mover := range 2 {
			// Random moves land on filled cells too, and leave many groups.
			p, starts := newPlayer(size, pathFinder{}, rand.New(rand.NewPCG(1, 2)), hasty), ""
			var positions []example
			for len(positions) < 60 {
				var moves []rules.Cell
				for range 2*p.random.IntN(size.Cells().Count()/3) + mover {
					moves = append(moves, p.randomMove(moves))
				}
				if !p.line.set(moves) {
					g := game{Size: size, Moves: moves, Turns: append(make([]turn, len(moves)), turn{Weight: 1})}
					positions, starts = append(positions, g.All(0)...), starts+fmt.Sprintf("%x ", appendMoves(nil, size, moves, 0))
				}
			}
			got := runPython(t, batchOf(positions), fmt.Sprintf(`
import gpu, play
words = lambda text: torch.frombuffer(bytearray.fromhex(text), dtype=torch.int16)
play.ROUND, play.recorded = 1, lambda work: work
net = lambda planes: (planes[:, 0, 1:-1, 1:-1].flatten(1).float(), planes[:, 0, 0, 0].float())
board = %d, %d
table = play.Table(net, board, len(rows), words("%x").to(gpu.DEVICE), play.build(board, %s, False))
for mail, start in zip(table.mail, map(words, %q.split())):
    mail[play.STARTED], mail[play.SIDES :][: len(start)] = 1, start
made = samples.as_input(table.play().cpu().unflatten(1, (shape[1] + 2, -1)))
print(*((made == samples.unpack(shape, rows, turned).planes).flatten(1).all(1).int().tolist() for turned in (0, len(rows))), sep="\n")`,
				size.Width(), size.Height(), patternTable(), searchMacros(8), starts))
			plain, rotated, _ := strings.Cut(strings.NewReplacer("[", "", "]", "", ", ", "").Replace(got), "\n")
			for i := range positions {
				if plain[i] != '1' && rotated[i] != '1' {
					t.Errorf("%v: other planes after %v", size, positions[i].game.Moves)
				}
			}
			if !strings.Contains(plain, "0") || !strings.Contains(rotated, "0") {
				t.Errorf("%v: all the planes are one way round", size)
			}
		}
	}
}

// judge has the solver check some games. It returns the share of won positions in which the search's
// best move wins, and the mean error of the search's values.
func judge(t *testing.T, games []*game) (winning, off float64) {
	var won, all float64
	for _, g := range games {
		l := newLine(g.Size, pathFinder{}, 1)
		proof := func(moves ...rules.Cell) mcts.Proof { l.set(moves); return l.solve(1e6).Proof }
		for _, p := range g.All(0) {
			turn, truth := g.Turns[p.turn], proof(g.Moves[:p.turn]...)
			if turn.Exact && turn.Value != float32(truth) {
				t.Errorf("turn %d of %v is proved to be %v", p.turn, g.Moves, turn.Value)
			}
			if all, off = all+1, off+math.Abs(float64(turn.Value)-float64(truth)); truth == mcts.Won && len(turn.Tried) > 0 {
				if won++; proof(append(g.Moves[:p.turn:p.turn], turn.Tried[0].Move)...) == mcts.Lost {
					winning++
				}
			}
		}
	}
	return winning / won, off / all
}

func TestKernelPlaysWellByTheSolver(t *testing.T) {
	needPython(t)
	folder := t.TempDir()
	os.WriteFile(filepath.Join(folder, weightsName), must(os.ReadFile("weights.pt")), 0o644)
	os.Mkdir(samplesFolder(folder), 0o755)
	ctx, stop := context.WithCancel(t.Context())
	var games []*game
	p := Players{Effort: Effort{Visits: 32}, Sizes: []rules.Size{must(rules.NewSize(6, 7))}, Threads: 1, Batch: 16, Python: *python}
	p.Write = func(_ string, data []byte) error {
		more, err := decodeGames(data)
		if games = append(games, more...); len(games) >= 60 {
			stop()
		}
		return err
	}
	if err := p.Shard(ctx, folder); err != nil {
		t.Fatal(err)
	}
	winning, off := judge(t, games)
	t.Log(len(games), winning, off)
	t.Log(judge(t, newPlayer(p.Sizes[0], neural.NewEvaluator(neural.Small()), newRandom(), p.Effort).some(len(games))))
	if !(winning > 0.95 && off < 0.25) {
		t.Errorf("in %d games, %.3f of the best moves keep a win, and the values are off by %.3f", len(games), winning, off)
	}
}

func TestShampoosRootsByProductsAreThoseByEigenvectors(t *testing.T) {
	got := numbers(runPython(t, withoutTargets(storedPositions(t)[0]), `
import shampoo
torch.manual_seed(1)
rows = torch.randn(2, 448, 300) * torch.logspace(0, -3, 300)
side, both = shampoo.Side(rows), []
side.observe(rows)
for by_products in True, False:
    side.factorise(1e-3, by_products)
    both.append([side.preconditioner.clone(), side.whitener @ side.whitener.mT])
print(*(((a - b).norm() / b.norm()).item() for a, b in zip(*both)))`))
	if !(got[0] < 0.01 && got[1] < 0.01) {
		t.Errorf("they differ by %v", got)
	}
}
