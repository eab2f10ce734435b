package journal

import "context"

func openPostgres(context.Context, Options) (store, string, error) { return nil, "", ErrUnusable }
