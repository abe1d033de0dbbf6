// Package estimate holds the statistics that models of tours and of partitions share.
package estimate
