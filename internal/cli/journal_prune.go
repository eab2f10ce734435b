package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sei-lanes/lanes/internal/units"
)

const prunedWarning = "a file or request that holds them could then send them again"

func newJournalPruneCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "prune --older-than AGE",
		Short: "Forget old finished calls",
		Long: `Forget the calls that finished more than AGE ago. Nothing then stops their rows from being sent again.

Unknown calls are kept until they are resolved. It is refused while a run is unfinished.`,
		Example: "  lanes journal prune --older-than 365d",
		Args:    cobra.NoArgs,
	}
	s.addAccountFlag(cmd)
	olderThan := cmd.Flags().String("older-than", "", "the least `AGE` to forget, such as 90d or 12h")
	yes := cmd.Flags().BoolP("yes", "y", false, "do not ask on a terminal")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		age, err := parseAge(*olderThan)
		if err != nil {
			return withHint(err, "pruning forgets finished calls, and %s", prunedWarning)
		}
		ctx, before := cmd.Context(), time.Now().Add(-age).UTC()
		j, err := s.Journal(ctx)
		if err != nil {
			return err
		}
		if !*yes && s.io.Interactive() {
			question := fmt.Sprintf("This forgets the calls that finished before %s, and %s. Go on?", units.Date(before), prunedWarning)
			if agreed, err := s.io.Confirm(ctx, question); !agreed {
				return cmp.Or(err, errors.New("nothing was pruned"))
			}
		}
		count, err := j.Prune(ctx, before)
		if err != nil {
			return err
		}
		s.warnOfUndelivered(ctx, j, before)
		if count > 0 {
			s.log.Warn("the journal no longer knows these rows, so they could be sent again")
		}
		return failed(s.print(struct {
			Pruned int       `json:"pruned"`
			Before time.Time `json:"before"`
		}{count, before}, func() error {
			s.io.Printf("Forgot %d calls that finished before %s.\n", count, units.Date(before))
			return nil
		}))
	}
	return cmd
}

// parseAge reads a Go duration, or a number of days.
func parseAge(text string) (time.Duration, error) {
	age, err := time.ParseDuration(text)
	if days, inDays := strings.CutSuffix(text, "d"); inDays {
		var count uint64
		count, err = strconv.ParseUint(days, 10, 16)
		age = time.Duration(count) * 24 * time.Hour
	}
	if err != nil || age < 0 {
		return 0, fmt.Errorf("--older-than needs an age such as 90d or 12h, not %q", text)
	}
	return age, nil
}
