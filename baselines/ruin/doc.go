// Package ruin is ruin and recreate by string removals (Christiaens and Vanden
// Berghe 2020). Each iteration removes a few strings of customers that lie near
// each other, inserts them again greedily while overlooking the odd place, and
// keeps the result by the rule of simulated annealing.
//
// One loop serves the CVRP, SDVRP, OP, PCTSP and TSPTW, which differ only in how
// they insert and score. The SPCTSP is planned again after each visit.
//
// A long route is searched in sections, or with narrow time windows a stretch at
// a time, so that an iteration's work does not grow with the instance.
package ruin
