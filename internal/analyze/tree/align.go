package tree

// Pair is a place in each of two lists. One is -1 for an item with no partner.
type Pair struct{ A, B int }

// Align pairs the items of two lists, keeping their order, so that the scores add
// up highest. A score of zero forbids a pair. The time grows with the lists'
// lengths, not with their product: partners are sought only near the diagonal.
func Align(a, b int, score func(i, j int) float64) []Pair {
	const slack, maxBand = 16, 400
	band := min(max(a-b, b-a)+slack, maxBand)
	width := 2*band + 1
	// best[i][j] is the sum for the items from i and from j on.
	best := make([]float64, (a+1)*width)
	at := func(i, j int) float64 {
		if i >= a || j >= b || j < i-band || j > i+band {
			return 0
		}
		return best[i*width+j-i+band]
	}
	for i := a - 1; i >= 0; i-- {
		for j := min(b-1, i+band); j >= max(0, i-band); j-- {
			sum := max(at(i+1, j), at(i, j+1))
			if s := score(i, j); s > 0 {
				sum = max(sum, s+at(i+1, j+1))
			}
			best[i*width+j-i+band] = sum
		}
	}
	var pairs []Pair
	for i, j := 0, 0; i < a || j < b; {
		pair := Pair{i, j}
		switch {
		case j == b:
			pair.B = -1
		case i == a:
			pair.A = -1
		case at(i, j) > 0 && score(i, j) > 0 && at(i, j) == score(i, j)+at(i+1, j+1):
		case at(i+1, j) >= at(i, j+1):
			pair.B = -1
		default:
			pair.A = -1
		}
		if pairs = append(pairs, pair); pair.A >= 0 {
			i++
		}
		if pair.B >= 0 {
			j++
		}
	}
	return pairs
}
