package kernel

// Pick returns the indices of the scores that reach the floor and whose words
// lack the bit. It writes them over into, which needs Lanes more entries than scores.
func Pick(into, scores []int32, words []uint32, bit uint32, floor int32) []int32 {
	into, words = into[:len(scores)+Lanes], words[:len(scores)]
	if active.pick != nil && len(scores) > 0 {
		return into[:active.pick(&into[0], &scores[0], &words[0], &setBits, len(scores), bit, floor)]
	}
	picked := 0
	for i, score := range scores {
		into[picked] = int32(i)
		picked += count(score >= floor) & count(words[i]&bit == 0)
	}
	return into[:picked]
}

// Charge takes an amount from each score whose word lacks the bit.
func Charge(scores []int32, words []uint32, bit uint32, amount int32) {
	words, done := words[:len(scores)], 0
	if active.charge != nil && len(scores) >= Lanes {
		done = len(scores) &^ (Lanes - 1)
		active.charge(&scores[0], &words[0], done, bit, amount)
	}
	for i := done; i < len(scores); i++ {
		scores[i] -= amount * int32(count(words[i]&bit == 0))
	}
}

// count compiles to no branch.
func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// setBits lists the bits of each byte that are set.
var setBits = func() (table [256][Lanes]uint8) {
	for mask := range table {
		listed := table[mask][:0]
		for bit := range uint8(Lanes) {
			if mask>>bit&1 == 1 {
				listed = append(listed, bit)
			}
		}
	}
	return table
}()
