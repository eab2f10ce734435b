package server

import "context"

// Status is a service at one moment. Amounts are in wei.
type Status struct {
	Role      string           `json:"role" enum:"leader,standby" doc:"A standby gives only this, the chain and its coin, the account and the endpoints"`
	ChainID   uint64           `json:"chain_id"`
	Coin      string           `json:"coin" doc:"The symbol of the coin that pays for gas"`
	Account   string           `json:"account"`
	Endpoints []EndpointStatus `json:"endpoints" nullable:"false"`

	Paused     bool            `json:"paused"`
	WaitingFor *string         `json:"waiting_for" doc:"What keeps every call from being sent, or null"`
	Queue      *QueueStatus    `json:"queue,omitempty"`
	Block      uint64          `json:"block,omitempty"`
	GasPrice   string          `json:"gas_price,omitempty"`
	FeeCeiling string          `json:"fee_ceiling,omitempty"`
	Balance    string          `json:"balance,omitempty"`
	Deposit    string          `json:"deposit,omitempty"`
	Relayers   []RelayerStatus `json:"relayers,omitempty" nullable:"false"`
	Webhooks   []WebhookStatus `json:"webhooks,omitempty" nullable:"false"`
}

// QueueStatus counts the calls that have no outcome.
type QueueStatus struct {
	Calls         int     `json:"calls"`
	Bytes         int     `json:"bytes"`
	LimitCalls    int     `json:"limit_calls"`
	LimitBytes    int     `json:"limit_bytes"`
	OldestSeconds float64 `json:"oldest_seconds"`
	Signed        int     `json:"signed" doc:"Calls in operations that have not settled"`
	Unknown       int     `json:"unknown" doc:"Calls whose effect a person has yet to resolve"`
}

// RelayerStatus is one relayer.
type RelayerStatus struct {
	Address string `json:"address"`
	Balance string `json:"balance"`
}

// EndpointStatus is one of the chain's endpoints.
type EndpointStatus struct {
	Host             string  `json:"host"`
	Healthy          bool    `json:"healthy" doc:"Its last request was served"`
	RoundTripSeconds float64 `json:"round_trip_seconds"`
	Error            string  `json:"error,omitempty" doc:"Its last failure, while it is not healthy. May hold the endpoint's text"`
}

type statusOutput struct{ Body Status }

func (s *SenderAPI) getStatus(ctx context.Context, _ *struct{}) (*statusOutput, error) {
	status := Status{Role: "standby", ChainID: s.SentOn.ChainID, Coin: s.SentOn.Coin(), Account: s.service.Account().Hex()}
	for _, health := range s.service.Chain().Health() {
		endpoint := EndpointStatus{Host: health.Host, Healthy: health.Healthy, RoundTripSeconds: health.RoundTrip.Seconds()}
		if !health.Healthy {
			endpoint.Error = health.LastError
		}
		status.Endpoints = append(status.Endpoints, endpoint)
	}
	now, leading := s.service.Status()
	if !leading {
		return &statusOutput{status}, nil
	}
	status.Role, status.Paused, status.Block = "leader", now.Paused, now.Head
	if now.Obstacle != "" {
		status.WaitingFor = new(string(now.Obstacle))
	}
	status.Queue = &QueueStatus{now.Queue.Calls, now.Queue.Bytes, now.Capacity.Calls, now.Capacity.Bytes, now.LongestWait.Seconds(), now.Signed, now.Unknown}
	status.GasPrice, status.FeeCeiling = now.GasPrice.String(), now.Ceiling.String()
	status.Balance, status.Deposit = now.Balance.String(), now.Deposit.String()
	status.Webhooks = s.webhooksFor(keyOf(ctx))
	for _, relayer := range now.Relayers {
		status.Relayers = append(status.Relayers, RelayerStatus{relayer.Address.Hex(), relayer.Balance.String()})
	}
	return &statusOutput{status}, nil
}

// setPaused is the handler of both pausing and resuming.
func setPaused(paused bool) func(*SenderAPI, context.Context, *struct{}) (*statusOutput, error) {
	return func(s *SenderAPI, ctx context.Context, _ *struct{}) (*statusOutput, error) {
		if err := s.service.Pause(ctx, paused); err != nil {
			return nil, s.unavailable(err)
		}
		s.Logger.Warn("an admin has set the pause", "paused", paused, "key", keyOf(ctx).Name)
		return s.getStatus(ctx, nil)
	}
}
