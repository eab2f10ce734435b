package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/apikey"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/service"
	"github.com/sei-lanes/lanes/internal/verify"
)

// FilterInput is the parameters that select calls. Huma reads only exported types.
type FilterInput struct {
	ID        string `query:"id" maxLength:"256" doc:"The calls with this id, in any batch"`
	Status    string `query:"status" enum:"pending,succeeded,reverted,rejected,expired,cancelled,unknown"`
	To        string `query:"to" pattern:"^0x[0-9a-fA-F]{40}$" doc:"The target of any of a call's steps"`
	Recipient string `query:"recipient" pattern:"^0x[0-9a-fA-F]{40}$" doc:"Whom a transfer of coins or tokens pays"`
	Since     string `query:"since" doc:"A date or an RFC 3339 time"`
	Until     string `query:"until" doc:"The same. A date includes its whole day"`
	ScopeInput
}

type listInput struct {
	Limit  int    `query:"limit" default:"100" minimum:"1" maximum:"1000"`
	Cursor string `query:"cursor" doc:"The last page's next"`
	FilterInput
}

// Page is one page of a listing.
type Page struct {
	Calls []listed `json:"calls" nullable:"false"`
	Next  *string  `json:"next" doc:"The cursor of the next page, or null at the end. A page may be short before then"`
}

func (s *SenderAPI) listCalls(ctx context.Context, input *listInput) (*struct{ Body Page }, error) {
	filter, err := input.filterFor(keyOf(ctx))
	if err != nil {
		return nil, err
	}
	records, next, err := s.service.List(ctx, filter, input.Cursor, input.Limit)
	if errors.Is(err, service.ErrBadCursor) {
		return nil, refuse(http.StatusBadRequest, codeInvalidParameter, "the cursor must be the next of an earlier page")
	} else if err != nil {
		return nil, s.unavailable(err)
	}
	page := Page{Calls: make([]listed, len(records))}
	for i, record := range records {
		record.SentOn = s.SentOn
		page.Calls[i] = listed{record}
	}
	if next != "" {
		page.Next = &next
	}
	return &struct{ Body Page }{page}, nil
}

func (in *FilterInput) filterFor(key *apikey.Key) (service.Filter, error) {
	scope, err := in.scopeFor(key)
	if err != nil {
		return service.Filter{}, err
	}
	filter, err := in.filter(scope)
	if err != nil {
		return filter, refuse(http.StatusBadRequest, codeInvalidParameter, err.Error())
	}
	return filter, nil
}

func (in *FilterInput) filter(scope call.Scope) (filter service.Filter, err error) {
	if filter.ID, filter.Key = in.ID, scope.Key; scope.Batch != "" {
		filter.Batch = new(scope.Stored())
	}
	if in.Status != "" {
		filter.Status = new(call.Status)
		err = filter.Status.UnmarshalText([]byte(in.Status))
	}
	address := func(text string) *common.Address {
		if text == "" {
			return nil
		}
		return new(common.HexToAddress(text))
	}
	moment := func(name, text string, parse func(string) (verify.Moment, error)) time.Time {
		at, bad := parse(text)
		if text != "" && (bad != nil || at.Time.IsZero()) {
			err = fmt.Errorf("%s must be a date such as 2027-01-31, or a time such as 2027-01-31T09:00:00Z", name)
		}
		return at.Time
	}
	filter.To, filter.Recipient = address(in.To), address(in.Recipient)
	filter.Since, filter.Until = moment("since", in.Since, verify.ParseSince), moment("until", in.Until, verify.ParseUntil)
	return filter, err
}
