package cli

import (
	"errors"

	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/recovery"
)

var obstacleHints = map[bundler.Obstacle]string{
	bundler.AboveCeiling:    "wait, or set a higher MAX_FEE_GWEI",
	bundler.DelegateChanged: "run `lanes delegate`",
	bundler.RelayersDry:     "run `lanes fund`",
	bundler.AccountDry:      "add funds to the account",
}

// engineHint is the next step after an error of the engine, or empty.
func engineHint(err error) string {
	if blocked, ok := errors.AsType[*bundler.ObstacleError](err); ok {
		return obstacleHints[blocked.Obstacle]
	}
	switch {
	case has[*recovery.BehindError](err):
		return "wait for the endpoint to catch up, or use another. If the chain itself was reset, use a new LANES_STATE_DIR"
	case has[*recovery.RewindError](err):
		return "run it again with --adopt, which reads from the chain what became of those calls"
	case has[*recovery.ForeignError](err):
		return "use the journal that sent those calls (LANES_STATE_DIR or JOURNAL_URL), " +
			"or pass --adopt, which shuts that journal's writer out and reads what it sent from the chain"
	case errors.Is(err, bundler.ErrContested):
		return "let the other sender finish or stop it, and run the same command again"
	case has[*recovery.UnreadableError](err):
		return "use an endpoint that serves that transaction's receipt"
	case has[*bundler.UnaffordableError](err):
		return "run `lanes fund`, or wait for a lower price"
	case has[*bundler.CallGasError](err):
		return "unset CALL_GAS_LIMIT to have each call measured"
	case has[*bundler.VerificationGasError](err):
		return "unset VERIFICATION_GAS_LIMIT to have it measured"
	case errors.Is(err, bundler.ErrCeilingTooHigh):
		return "lower MAX_FEE_GWEI"
	}
	return ""
}
