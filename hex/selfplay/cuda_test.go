package selfplay

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"bitply/hex/internal/neural"
	"bitply/hex/rules"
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

// kernelGames has the small network play at least so many.
func kernelGames(t *testing.T, size rules.Size, count int) (games []*game) {
	folder := t.TempDir()
	must(newTrainer(t, "--start", "weights.pt").ask("store", folder))
	os.Mkdir(samplesFolder(folder), 0o755)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	p := Players{Effort: Effort{Visits: 64}, Sizes: []rules.Size{size}, Threads: 1, Batch: 32, Python: *python}
	p.Write = func(_ string, data []byte) error {
		more, err := decodeGames(data)
		if games = append(games, more...); len(games) >= count {
			stop()
		}
		return err
	}
	if err := p.Shard(ctx, folder); err != nil {
		t.Fatal(err)
	}
	return games
}

func TestKernelsSearchImprovesOnItsNetworkByTheSolver(t *testing.T) {
	size := rules.Square(7)
	l := newLine(size, neural.NewEvaluator(neural.Small()), 1)
	proof := func(moves ...rules.Cell) float32 { l.set(moves); return float32(l.solve(1e6).Proof) }
	var searched, raw, won, thrown, proved float32
	for _, g := range kernelGames(t, size, 100) {
		for _, p := range g.All(0) {
			turn, moves := g.Turns[p.turn], g.Moves[:p.turn:p.turn]
			truth := proof(moves...)
			if turn.Exact {
				if proved++; turn.Value != truth {
					t.Errorf("%v is proved to be %v", moves, turn.Value)
				}
				continue
			}
			searched, raw = searched+1-truth*turn.Value, raw+1-truth*l.value()
			if truth > 0 {
				won, thrown = won+1, thrown+max(proof(append(moves, turn.Tried[0].Move)...), 0)
			}
		}
	}
	if !(searched < 0.9*raw && thrown < 0.05*won && proved > 0) {
		t.Errorf("the values' errors are %.0f against %.0f, %v of %v wins are thrown away, and %v are proved", searched, raw, thrown, won, proved)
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
