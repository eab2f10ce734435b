package job

import (
	"context"
	"slices"

	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/journal"
)

// This file gives the journal what only the file knows, and the history will show without it.

func notesOf(source admission.Source, row int) call.Notes {
	if file, ok := source.(*callfile.File); ok {
		return file.Notes(row)
	}
	return ""
}

// keepTokens journals the symbols and decimals of a file's tokens, unless the journal has them.
func (j *Job) keepTokens(ctx context.Context) error {
	file, ok := j.work.Source.(*callfile.File)
	if !ok {
		return nil
	}
	var added []journal.Token
	known := j.setup.Journal.Tokens()
	for _, asset := range file.Tokens() {
		if token := (journal.Token{Address: asset.Address, Symbol: asset.Symbol, Decimals: asset.Decimals}); !slices.Contains(known, token) {
			added = append(added, token)
		}
	}
	if len(added) == 0 {
		return nil
	}
	return j.commit(ctx, []journal.Record{{Tokens: added}})
}
