package server

import "context"

// SenderList is the senders that a key may reach.
type SenderList struct {
	Senders []SenderEntry `json:"senders" nullable:"false"`
}

// SenderEntry says where a sender's routes are, and whether they answer.
type SenderEntry struct {
	Name    string  `json:"name" doc:"Empty for a process that was given no --sender"`
	Path    string  `json:"path" doc:"The prefix of its routes" example:"/senders/base"`
	Serving bool    `json:"serving" doc:"It leads or stands by, so its routes answer"`
	Problem *string `json:"problem" doc:"Why it is not serving, or null"`
}

type sendersOutput struct{ Body SenderList }

func (s *Server) listSenders(context.Context, *struct{}) (*sendersOutput, error) {
	return &sendersOutput{SenderList{[]SenderEntry{{Serving: true}}}}, nil
}
