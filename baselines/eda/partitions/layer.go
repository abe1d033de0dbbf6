package partitions

// layer holds the points of a lattice that some path reaches in so many steps,
// with a count for each side. A point is known by a hash, and has a place from 1.
// Place 0 stands for all other points.
type layer struct {
	sides  int
	slots  []int32 // a sparse hash table of places, so that a look-up seldom branches
	hashes []uint64
	counts []int32 // (places, sides)
}

func (l *layer) reset(sides int) {
	const fewestSlots = 8
	if l.slots == nil {
		l.sides, l.slots = sides, make([]int32, fewestSlots)
	}
	clear(l.slots)
	l.hashes, l.counts = append(l.hashes[:0], 0), append(l.counts[:0], make([]int32, sides)...)
}

func (l *layer) points() int { return len(l.hashes) - 1 }

// slot is the one that holds a point's place, or else the empty one that would.
func (l *layer) slot(hash uint64) *int32 {
	for i := hash; ; i++ {
		slot := &l.slots[i&uint64(len(l.slots)-1)]
		if min(uint64(*slot), l.hashes[*slot]^hash) == 0 {
			return slot
		}
	}
}

func (l *layer) countsAt(place int32) []int32 { return l.counts[int(place)*l.sides:][:l.sides] }

// visit returns a point's counts, which may be new.
func (l *layer) visit(hash uint64) []int32 {
	const slotsPerPoint = 4
	if place := *l.slot(hash); place != 0 {
		return l.countsAt(place)
	}
	first := len(l.hashes)
	l.hashes, l.counts = append(l.hashes, hash), append(l.counts, make([]int32, l.sides)...)
	if slotsPerPoint*l.points() > len(l.slots) {
		l.slots, first = make([]int32, 2*len(l.slots)), 1
	}
	for place := first; place < len(l.hashes); place++ {
		*l.slot(l.hashes[place]) = int32(place)
	}
	return l.countsAt(int32(l.points()))
}
