package cli

import (
	"context"
	"errors"
)

func runTutorial(context.Context, *session, *submitFlags) error { return errors.New("name a file") }
