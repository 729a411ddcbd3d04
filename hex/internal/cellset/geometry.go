package cellset

// Capacity is the length of an array that is indexed by cell. Its last number is no cell's.
const Capacity = 64 * Words

// At returns the number of the cell in column x and row y.
func At(x, y int) int { return y*Stride + x }

// XY is the inverse of At.
func XY(cell int) (x, y int) { return cell % Stride, cell / Stride }

// left and top hold the first so many columns and rows.
var left, top = func() (left, top [MaxSide + 1]Set) {
	for n := range MaxSide {
		left[n+1], top[n+1] = left[n], top[n]
		for i := range MaxSide {
			left[n+1], top[n+1] = left[n+1].With(At(n, i)), top[n+1].With(At(i, n))
		}
	}
	return left, top
}()

// Board returns every cell of a board.
func Board(width, height int) Set { return left[width].And(top[height]) }

// Rows returns a board's first row and its last.
func Rows(width, height int) (first, last Set) {
	return left[width].And(top[min(height, 1)]), Board(width, height).AndNot(top[max(height, 1)-1])
}

// Columns returns a board's first column and its last.
func Columns(width, height int) (first, last Set) {
	return top[height].And(left[min(width, 1)]), Board(width, height).AndNot(left[max(width, 1)-1])
}

// Joining returns the empty cells where one more stone would join two edges.
func Joining(first, last, stones, empty Set) Set {
	return empty.And(first.Or(Grow(Flood(first, stones)))).And(last.Or(Grow(Flood(last, stones))))
}
