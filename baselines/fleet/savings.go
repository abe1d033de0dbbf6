package fleet

import (
	"cmp"
	"math"
	"slices"

	"github.com/wend/wend/baselines/neighbors"
	"github.com/wend/wend/problem"
)

// Up to allPairs nodes, any two customers may be joined. Beyond that, a customer
// may be joined only to its nearPairs nearest.
const allPairs, nearPairs = 1024, 40

// Savings is the parallel savings method of Clarke and Wright (1964). It starts
// from a route for each customer, and joins the end i of one route to the end j
// of another in order of d(i,0) + d(0,j) − d(i,j), where the load fits. On
// asymmetric distances it reverses no route.
func Savings(in *problem.Instance) problem.Solution {
	return problem.Solution{Routes: joinRoutes(in, in.Demand, savings(in))}
}

// SavingsAlong is Savings where only the edges between from[k] and to[k] may
// join routes, and d(i,j) counts shape times (Gaskell 1967, Yellow 1970). A
// larger shape gives routes that run more to the depot and less round it.
func SavingsAlong(in *problem.Instance, from, to []int32, shape float64) problem.Solution {
	list, symmetric := make(joins, 0, len(from)), in.Symmetric()
	for k, i := range from {
		if list.add(in, i, to[k], shape); !symmetric {
			list.add(in, to[k], i, shape)
		}
	}
	return problem.Solution{Routes: joinRoutes(in, in.Demand, list)}
}

// SplitSavings sends full vehicles to each customer who needs more than one,
// and serves what is left by Savings.
func SplitSavings(in *problem.Instance) problem.Solution {
	var s problem.Solution
	left := slices.Clone(in.Demand)
	for c := 1; c < len(left); c++ {
		for ; !problem.Fits(left[c], in.Capacity); left[c] -= in.Capacity {
			s.Routes, s.Amounts = append(s.Routes, []int32{int32(c)}), append(s.Amounts, []float64{in.Capacity})
		}
	}
	for _, route := range joinRoutes(in, left, savings(in)) {
		amounts := make([]float64, len(route))
		for i, c := range route {
			amounts[i] = left[c]
		}
		s.Routes, s.Amounts = append(s.Routes, route), append(s.Amounts, amounts)
	}
	return s
}

type saving struct {
	from, to int32
	amount   float64
}

type joins []saving

// add lists a join of two customers, if it saves anything or is free.
func (list *joins) add(in *problem.Instance, i, j int32, shape float64) {
	if amount := in.Dist(i, 0) + in.Dist(0, j) - shape*in.Dist(i, j); amount >= 0 && i != 0 && j != 0 {
		*list = append(*list, saving{i, j, amount})
	}
}

func (s saving) compare(other saving) int {
	if s.amount != other.amount {
		return cmp.Compare(other.amount, s.amount)
	}
	return cmp.Or(cmp.Compare(s.from, other.from), cmp.Compare(s.to, other.to))
}

// joiner holds the routes so far, each under the number of one of its customers.
type joiner struct {
	routes    [][]int32
	load      []float64
	endOf     []int32 // the route that a customer ends; 0 if it lies inside one
	ceiling   float64
	symmetric bool
}

// joinRoutes tries the joins, the best first.
func joinRoutes(in *problem.Instance, demand []float64, list joins) [][]int32 {
	n := in.Size()
	j := joiner{make([][]int32, n), slices.Clone(demand), make([]int32, n), problem.Ceiling(in.Capacity), in.Symmetric()}
	for c := int32(1); int(c) < n; c++ {
		j.routes[c], j.endOf[c] = []int32{c}, c
	}
	j.tryAll(list)
	return slices.DeleteFunc(j.routes, func(route []int32) bool { return route == nil })
}

// tryAll splits the list as quicksort does, and tries the better part first. That
// rules out most of the rest before it is sorted (Osipov, Sanders and Singler 2009).
func (j *joiner) tryAll(list joins) {
	const short, probes = 256, 15
	for len(list) > short {
		var sample [probes]saving
		for i := range sample {
			sample[i] = list[i*len(list)/probes]
		}
		slices.SortFunc(sample[:], saving.compare)
		pivot, better := sample[probes/4], 0
		for i, s := range list {
			if s.compare(pivot) < 0 {
				list[i], list[better] = list[better], s
				better++
			}
		}
		j.tryAll(list[:better])
		j.try(pivot)
		list = slices.DeleteFunc(list[better:], func(s saving) bool { return s == pivot || !j.open(s) })
	}
	slices.SortFunc(list, saving.compare)
	for _, s := range list {
		j.try(s)
	}
}

// open reports whether a join links the ends of two routes that fit one vehicle.
// Once it does not, it never will.
func (j *joiner) open(s saving) bool {
	a, b := j.endOf[s.from], j.endOf[s.to]
	return a != 0 && b != 0 && a != b && j.load[a]+j.load[b] <= j.ceiling
}

func (j *joiner) try(s saving) {
	if !j.open(s) {
		return
	}
	a, b := j.endOf[s.from], j.endOf[s.to]
	head, tail := j.routes[a], j.routes[b]
	if j.symmetric && head[0] == s.from {
		slices.Reverse(head)
	}
	if j.symmetric && tail[0] != s.to {
		slices.Reverse(tail)
	}
	if head[len(head)-1] != s.from || tail[0] != s.to {
		return
	}
	j.routes[a], j.routes[b], j.load[a] = append(head, tail...), nil, j.load[a]+j.load[b]
	j.endOf[s.from], j.endOf[s.to] = 0, 0
	j.endOf[head[0]], j.endOf[tail[len(tail)-1]] = a, a
}

// savings lists the joins that lengthen nothing.
func savings(in *problem.Instance) (list joins) {
	n, symmetric := in.Size(), in.Symmetric()
	if n > allPairs {
		for i, near := range partners(in) {
			for _, j := range near {
				list.add(in, int32(i), j, 1)
			}
		}
		return list
	}
	list = make(joins, 0, n*n/2)
	for i := range int32(n) {
		for j := range int32(n) {
			if i < j || i > j && !symmetric {
				list.add(in, i, j, 1)
			}
		}
	}
	return list
}

// partners lists the nodes nearest to each. Where very many share an address, all
// would list the same few, so each lists the next ones there instead.
func partners(in *problem.Instance) [][]int32 {
	index := neighbors.New(in, nil)
	lists, done := index.Nearest(nearPairs), make([]bool, in.Size())
	for i := range int32(len(lists)) {
		if done[i] || in.Dist(i, lists[i][nearPairs-1]) > 0 {
			continue
		}
		crowd := []int32{i}
		index.Within(i, math.SmallestNonzeroFloat64, func(j int32, _ float64) float64 {
			crowd = append(crowd, j)
			return math.SmallestNonzeroFloat64
		})
		slices.Sort(crowd)
		for place, j := range crowd {
			lists[j], done[j] = crowd[place+1:min(place+1+nearPairs, len(crowd))], true
		}
	}
	return lists
}
