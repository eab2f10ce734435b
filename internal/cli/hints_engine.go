package cli

import (
	"errors"

	"github.com/sei-lanes/lanes/internal/bundler"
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
	case has[*bundler.HistoryError](err):
		return "check that the endpoint is in sync and on the right chain. " +
			"If the chain really was reorganised or reset, check the latest outcomes with `lanes journal show`, then pass --adopt"
	case has[*bundler.ForeignError](err):
		return "stop whatever else sends for this account, find out what it sent, then pass --adopt"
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
