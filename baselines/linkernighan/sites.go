package linkernighan

import "github.com/wend/wend/problem"

// sites are an instance's distinct points, numbered along a tour. That keeps
// neighbours close in memory, and stops the copies of a point from taking all
// of each other's candidate edges.
type sites struct {
	*problem.Instance
	tour  []int32
	nodes [][]int32 // at each site; nil where sites and nodes are the same
}

func newSites(in *problem.Instance, tour []int32) sites {
	if in.Matrix != nil || len(in.Fixed) > 0 {
		return sites{Instance: in, tour: tour}
	}
	type place struct {
		problem.Point
		z float64
	}
	s := sites{Instance: &problem.Instance{Metric: in.Metric, Rounding: in.Rounding}}
	numbers := make(map[place]int32, len(tour))
	for i, v := range tour {
		at := place{Point: in.Points[v]}
		if in.Z != nil {
			at.z = in.Z[v]
		}
		if site, known := numbers[at]; known {
			s.nodes[site] = append(s.nodes[site], v)
			continue
		}
		numbers[at] = int32(len(s.tour))
		s.Points, s.tour, s.nodes = append(s.Points, at.Point), append(s.tour, numbers[at]), append(s.nodes, tour[i:i+1:i+1])
		if in.Z != nil {
			s.Z = append(s.Z, at.z)
		}
	}
	return s
}

// visit turns a tour of the sites into one of the nodes.
func (s sites) visit(tour []int32) (nodes []int32) {
	if s.nodes == nil {
		return tour
	}
	for _, site := range tour {
		nodes = append(nodes, s.nodes[site]...)
	}
	return nodes
}

// heatmap turns a heatmap of the nodes, or nil, into one of the sites.
func (s sites) heatmap(ofNodes *problem.Heatmap) *problem.Heatmap {
	if s.nodes == nil || ofNodes == nil {
		return ofNodes
	}
	siteOf := make([]int32, ofNodes.Size())
	for site, nodes := range s.nodes {
		for _, v := range nodes {
			siteOf[v] = int32(site)
		}
	}
	h := &problem.Heatmap{Start: []int32{0}}
	for _, nodes := range s.nodes {
		for _, v := range nodes {
			ends, heat := ofNodes.Row(v)
			for _, to := range ends {
				h.To = append(h.To, siteOf[to])
			}
			h.Heat = append(h.Heat, heat...)
		}
		h.Start = append(h.Start, int32(len(h.To)))
	}
	return h
}
