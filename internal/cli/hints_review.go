package cli

import (
	"errors"
	"fmt"

	"github.com/sei-lanes/lanes/internal/history"
	"github.com/sei-lanes/lanes/internal/job"
)

// reviewHints lists the next steps after a refusal by --expect or --compare.
func reviewHints(err error) []string {
	switch {
	case has[*job.OtherPlanError](err):
		return []string{
			"check that the file, --batch, --token, --from and the other flags are those of the reviewed dry run",
			"if the change is meant, have a new --dry-run reviewed, and use its plan",
		}
	case has[*history.UnknownBatchError](err):
		return []string{"give --compare the name that an earlier file was sent under with --batch, or leave it out"}
	case errors.Is(err, job.ErrNothingToCompare):
		return []string{"leave --compare out"}
	}
	return nil
}

// adviseReviewer never mentions adopting the account, which would shut out the machine that pays.
func adviseReviewer(r *job.DryRunReport, options job.Options) []string {
	hints := []string{"that is normal for a reviewer: the rows, the totals and the plan do not depend on the journal, " +
		"and the machine that sends checks for earlier payments"}
	if options.Compare != "" && r.Comparison == nil {
		hints = append(hints, "--compare needs the journal too, so ask the sender for a dry run that has the comparison and the same plan")
	}
	if r.Digest != nil && !has[*job.OtherPlanError](r.Refusal) {
		hints = append(hints, fmt.Sprintf("if you approve these rows, have the sender pass --expect %s", r.Digest))
	}
	return hints
}
