package server

import (
	"net/http"
	"strconv"

	"github.com/danielgtaylor/huma/v2"

	"github.com/sei-lanes/lanes/internal/jsonrpc"
)

// routeWallet mounts the JSON-RPC endpoint, which reads its own bodies and checks a key's rights method by method.
func (s *Server) routeWallet(mux *http.ServeMux, description *huma.OpenAPI) {
	anyJSON := map[string]*huma.MediaType{"application/json": {Schema: &huma.Schema{}}}
	description.AddOperation(&huma.Operation{
		OperationID: "postRPC", Method: http.MethodPost, Path: rpcPath, Summary: "Use the account as a wallet, by JSON-RPC",
		Description: "Takes the key as a bearer token or as the URL's password.",
		RequestBody: &huma.RequestBody{Description: "A JSON-RPC call, or a batch", Required: true, Content: anyJSON},
		Responses: map[string]*huma.Response{
			"200": {Description: "The results, or JSON-RPC errors", Content: anyJSON},
			"401": {Description: http.StatusText(http.StatusUnauthorized)},
		},
	})
	mux.HandleFunc(http.MethodPost+" "+rpcPath, func(w http.ResponseWriter, r *http.Request) {
		api, problem := senderOf(r.Context()).api()
		if problem != nil {
			writeProblem(w, problem)
			return
		}
		key := keyOf(r.Context())
		api.wallet.For(key, func(refusal *jsonrpc.Error) {
			s.logRefusal(r, key, refuse(http.StatusOK, Code(strconv.Itoa(refusal.Code)), refusal.Message))
		}).ServeHTTP(w, r)
	})
}
