package chain_test

import (
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/params"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/devnet"
	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
)

func startDevnet(t *testing.T, options devnet.Options) *rig.Node {
	t.Helper()
	net, err := devnet.Start(options)
	check(t, err)
	t.Cleanup(func() { check(t, net.Close()) })
	return rig.Attach(t, net.URL, nil)
}

func TestGasScheduleIsMeasuredOnEveryNode(t *testing.T) {
	t.Parallel()
	noOverrides := proxy.Options{Intercept: func(call proxy.Call) *proxy.Reply {
		if call.Method == "eth_call" && len(call.Params) > 2 {
			return proxy.Refuse(-32602, "too many arguments, want at most 2")
		}
		return nil
	}}
	for name, c := range map[string]struct {
		start func(*testing.T) *rig.Node
		want  chain.GasPrices
	}{
		"anvil":     {func(t *testing.T) *rig.Node { return rig.Anvil(t) }, chain.PraguePrices()},
		"hardhat":   {func(t *testing.T) *rig.Node { return rig.Hardhat(t) }, chain.PraguePrices()},
		"prague":    {func(t *testing.T) *rig.Node { return startDevnet(t, devnet.Options{}) }, chain.PraguePrices()},
		"amsterdam": {func(t *testing.T) *rig.Node { return startDevnet(t, devnet.Options{Fork: devnet.Amsterdam}) }, chain.AmsterdamPrices()},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			node := c.start(t)
			for basis, url := range map[chain.GasBasis]string{chain.GasMeasured: node.URL, chain.GasPartlyMeasured: node.Proxy(t, noOverrides).URL} {
				if got, want := dial(t, url).Limits().Schedule, (chain.GasSchedule{GasPrices: c.want, Basis: basis}); got != want {
					t.Errorf("got %+v, want %+v", got, want)
				}
			}
		})
	}
}

func TestAHigherCalldataFloorIsReadFromTheEstimates(t *testing.T) {
	t.Parallel()
	wire := startDevnet(t, devnet.Options{}).Proxy(t, answering("eth_estimateGas", proxy.Answer("0x37208"))) // 21,000 + 100 a byte
	if got := dial(t, wire.URL).Limits().Schedule; got.FloorZeroByte != 100 || got.FloorOtherByte != 100 {
		t.Errorf("got %+v", got)
	}
}

func TestAScheduleIsKeptWhileItIsFreshOrCannotBeMeasured(t *testing.T) {
	t.Parallel()
	wire := startDevnet(t, devnet.Options{Fork: devnet.Amsterdam}).Proxy(t, proxy.Options{})
	client := dial(t, wire.URL)
	wire.Set(proxy.Options{Intercept: func(call proxy.Call) *proxy.Reply {
		t.Errorf("a fresh schedule was measured with %s", call.Method)
		return nil
	}})
	check(t, client.MeasureGas(t.Context(), time.Hour))
	wire.Set(answering("eth_call", proxy.Refuse(-32000, "no")))
	check(t, client.MeasureGas(t.Context(), 0))
	if limits := client.Limits(); limits.Schedule.GasPrices != chain.AmsterdamPrices() || limits.TxGas != params.MaxTxGas {
		t.Errorf("got %+v", limits)
	}
}
