package cli

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/job"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/recovery"
	"github.com/sei-lanes/lanes/internal/scan"
	"github.com/sei-lanes/lanes/internal/service"
)

func TestEachRefusalOfTheServiceHasItsHint(t *testing.T) {
	for want, err := range map[string]error{
		"add --resume":              &admission.RerunError{Verdict: admission.SentBefore},
		"if a spreadsheet changed":  &admission.RerunError{Verdict: admission.Renamed},
		"under a new id":            &admission.RerunError{Verdict: admission.OtherContent},
		"let `lanes serve`":         &admission.RerunError{Verdict: admission.HeldByService},
		"`lanes journal cancel 1`":  &admission.OtherBatchError{Run: journal.Run{ID: 1}},
		"`lanes journal cancel 2`":  &admission.UnreadableRunError{Run: 2},
		"add --assume-done":         &admission.RerunError{Verdict: admission.InDoubt},
		"or pass --adopt, which":    &recovery.ForeignError{},
		"run it again with --adopt": &recovery.RewindError{},
		"use an archive endpoint":   &service.AdoptionError{Err: &scan.MissingError{}},
		"LANES_POLICY_FILE":         &admission.PolicyError{},
		"send what is missing":      &job.AssetShortageError{},
		"--accept-short-delivery":   &job.ShortDeliveryError{},
		"ALLOW_MAINNET=1":           &service.MainnetError{},
		"makes fresh keys":          &service.PublishedKeyError{},
		"`lanes status` shows":      service.ErrNoCeiling,
	} {
		if got := strings.Join(hintsFor(fmt.Errorf("wrapped: %w", err)), "; "); !strings.Contains(got, want) {
			t.Errorf("%T has the hints %q, want one with %q", err, got, want)
		}
	}
}
