// Command proxy runs the delay and fault proxy by hand, and prints its counts when interrupted:
//
//	go run ./script/proxy -round-trip 120ms -lose-replies 0.15
package main

import (
	"context"
	"encoding/json"
	"flag"
	"log"
	"os"
	"os/signal"
	"syscall"

	"github.com/sei-lanes/lanes/internal/proxy"
)

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	var o proxy.Options
	port := flag.Int("port", 8546, "the loopback port to serve HTTP and WebSocket on")
	upstream := flag.String("upstream", "http://127.0.0.1:8545", "the node's HTTP URL")
	flag.DurationVar(&o.RoundTrip, "round-trip", 0, "the delay added to each message")
	flag.Uint64Var(&o.Seed, "seed", 1, "the seed of the faults")
	flag.Float64Var(&o.SwallowSends, "swallow-sends", 0, "the share of sends answered and not passed on")
	flag.Float64Var(&o.LoseReplies, "lose-replies", 0, "the share of messages passed on and not answered")
	flag.Float64Var(&o.Throttle, "throttle", 0, "the share of messages that meet a rate limit")
	flag.Float64Var(&o.NullReceipts, "null-receipts", 0, "the share of receipts answered with null")
	flag.Float64Var(&o.Lag, "lag", 0, "the share of messages answered as by a lagging node")
	flag.IntVar(&o.BatchCap, "batch-cap", 0, "the longest batch allowed; 0 is any")
	flag.BoolVar(&o.Reorder, "reorder", false, "shuffle the replies of a batch")
	flag.BoolVar(&o.HideDevelopment, "hide-development", false, "make a development node look real")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	p, err := proxy.StartOn(*port, *upstream, o)
	if err != nil {
		return err
	}
	defer p.Close()
	log.Println("listening on", p.URL)
	<-ctx.Done()
	return json.NewEncoder(os.Stdout).Encode(p.Counts())
}
