// Package simulation runs the real engine and journal on a virtual clock, against a model chain
// that injects every fault the tool claims to survive. A seed decides the calls, the chain's rules
// and the faults, so a failure replays:
//
//	go test ./test/simulation -seed 1234 -v
package simulation
