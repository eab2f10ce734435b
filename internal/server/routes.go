package server

import (
	"net/http"
	"net/url"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/sei-lanes/lanes/internal/apikey"
)

const (
	callsPath    = "/v1/calls"
	callPath     = callsPath + "/{id}"
	simulatePath = "/v1/simulate"
	pausePath    = "/v1/pause"
	resumePath   = "/v1/resume"
	rpcPath      = "/rpc"
	healthPath   = "/healthz"
	readyPath    = "/readyz"
)

func (s *Server) routes() http.Handler {
	config := huma.DefaultConfig("lanes", s.Version)
	// This turns off huma's docs page, which loads scripts from elsewhere, and its links in bodies.
	config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", nil
	config.Info.Description = "Sends calls from one account, each exactly once. Under `serve --sender`, each sender has these routes below /senders/NAME."
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer", Description: "An API key, or LANES_API_TOKEN"}}
	config.Security = []map[string][]string{{"token": {}}}
	config.Transformers = append(config.Transformers, noteRefusals)
	mux := http.NewServeMux()
	api := humago.New(mux, config)
	api.UseMiddleware(refuseStrayParameters)
	schemas := config.Components.Schemas
	result := schemas.Schema(reflect.TypeFor[Result](), true, "")

	huma.Register(api, huma.Operation{
		OperationID: "postCalls", Method: http.MethodPost, Path: callsPath, Summary: "Send a call, or an array of calls",
		Description:   "An array is accepted whole or not at all. Repeating a request is always safe.",
		DefaultStatus: http.StatusAccepted, Middlewares: needs(apikey.Send),
		Responses: map[string]*huma.Response{
			"200": jsonResponse("With wait: every call has its outcome", results{}.Schema(schemas)),
			"202": {Description: "The calls are durable"},
		},
		Errors: []int{400, 401, 403, 408, 409, 413, 422, 429, 503},
	}, ofSender((*SenderAPI).postCalls))
	describeBody(api, callsPath, oneOrMany[Call](schemas))
	huma.Register(api, huma.Operation{
		OperationID: "simulateCalls", Method: http.MethodPost, Path: simulatePath, Summary: "Ask what calls would do and cost",
		Description: "It stores and signs nothing.",
		Errors:      []int{400, 401, 403, 408, 413, 429, 503},
	}, ofSender((*SenderAPI).simulate))
	describeBody(api, simulatePath, oneOrMany[Trial](schemas))

	huma.Register(api, huma.Operation{
		OperationID: "listCalls", Method: http.MethodGet, Path: callsPath, Summary: "List calls, newest first",
		Errors: []int{400, 401, 403, 422, 503},
	}, ofSender((*SenderAPI).listCalls))
	huma.Register(api, huma.Operation{
		OperationID: "exportCalls", Method: http.MethodGet, Path: "/v1/export", Summary: "Get every page of a listing, for a spreadsheet",
		Responses: map[string]*huma.Response{"200": {Description: "A call on each row", Content: map[string]*huma.MediaType{"text/csv": {}}}},
		Errors:    []int{400, 401, 403, 413, 422, 429, 503},
	}, ofSender((*SenderAPI).exportCalls))
	huma.Register(api, huma.Operation{
		OperationID: "getCall", Method: http.MethodGet, Path: callPath, Summary: "Get a call's result so far",
		Errors: []int{400, 401, 403, 404, 503},
	}, ofSender((*SenderAPI).getCall))
	huma.Register(api, huma.Operation{
		OperationID: "cancelCall", Method: http.MethodDelete, Path: callPath, Summary: "Cancel a call", Middlewares: needs(apikey.Send),
		Responses: map[string]*huma.Response{
			"200": {Description: "The call had no effect, and will not run"},
			"202": jsonResponse("The call is signed, or a reorganisation could bring it back. It may yet run", result),
		},
		Errors: []int{400, 401, 403, 404, 409, 503},
	}, ofSender((*SenderAPI).cancelCall))
	huma.Register(api, huma.Operation{
		OperationID: "getEvents", Method: http.MethodGet, Path: "/v1/events", Summary: "Follow outcomes",
		Responses: map[string]*huma.Response{"200": {
			Description: "Server-sent events, each with an id and a result as its data. The event `undone` takes an outcome back, after a reorganisation",
			Content:     map[string]*huma.MediaType{"text/event-stream": {Schema: result}},
		}},
		Errors: []int{400, 401, 403, 409, 503},
	}, ofSender((*SenderAPI).getEvents))
	huma.Register(api, huma.Operation{
		OperationID: "getStatus", Method: http.MethodGet, Path: "/v1/status", Summary: "Ask how the service is, and what it waits for",
		Errors: []int{400, 401},
	}, ofSender((*SenderAPI).getStatus))
	huma.Register(api, huma.Operation{
		OperationID: "getActivity", Method: http.MethodGet, Path: "/v1/activity", Summary: "Get the last hour's rate, queue and price", Middlewares: needs(apikey.SeeAll),
		Errors: []int{400, 401, 403, 422},
	}, ofSender((*SenderAPI).getActivity))
	huma.Register(api, huma.Operation{
		OperationID: "pause", Method: http.MethodPost, Path: pausePath, Summary: "Stop signing calls", Middlewares: needs(apikey.Administer),
		Description: "A pause outlasts a restart. Calls are still accepted, read and cancelled.",
		Errors:      []int{400, 401, 403, 503},
	}, ofSender(setPaused(true)))
	huma.Register(api, huma.Operation{
		OperationID: "resume", Method: http.MethodPost, Path: resumePath, Summary: "Sign calls again", Middlewares: needs(apikey.Administer),
		Errors: []int{400, 401, 403, 503},
	}, ofSender(setPaused(false)))
	huma.Register(api, huma.Operation{
		OperationID: "getMetrics", Method: http.MethodGet, Path: "/metrics", Summary: "Get Prometheus metrics", Middlewares: needs(apikey.SeeAll),
		Responses: map[string]*huma.Response{"200": {Content: map[string]*huma.MediaType{"text/plain": {}}}},
		Errors:    []int{401, 403},
	}, s.getMetrics)

	huma.Register(api, huma.Operation{
		OperationID: "listSenders", Method: http.MethodGet, Path: "/v1/senders", Summary: "List the senders that the key may reach",
		Errors: []int{400, 401},
	}, s.listSenders)

	routeSubmit(api)
	s.routeSession(api)
	s.routeWallet(mux, api.OpenAPI())

	public := []map[string][]string{{}}
	huma.Register(api, huma.Operation{
		OperationID: "getHealth", Method: http.MethodGet, Path: healthPath, Summary: "Ask whether the process is up, and its engine is not stuck", Security: public,
		Errors: []int{503},
	}, s.getHealth)
	huma.Register(api, huma.Operation{
		OperationID: "getReadiness", Method: http.MethodGet, Path: readyPath, Summary: "Ask whether it accepts calls", Security: public,
		Errors: []int{503},
	}, s.getReadiness)

	// The router takes the id "/" for a trailing slash, even when it is encoded.
	mux.HandleFunc(callsPath+"/{id...}", func(w http.ResponseWriter, r *http.Request) {
		handler, _ := mux.Handler(&http.Request{Method: r.Method, URL: &url.URL{Path: callsPath + "/id"}})
		handler.ServeHTTP(w, r)
	})
	refuseTheRest(mux, api.OpenAPI().Paths)
	return mux
}

// describeBody gives a schema to a route whose handler takes raw bytes.
func describeBody(api huma.API, path string, calls *huma.Schema) {
	api.OpenAPI().Paths[path].Post.RequestBody = &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{
		"application/json": {Schema: calls},
		jsonLines:          {Schema: &huma.Schema{Type: huma.TypeString, Description: "A call on each line"}},
	}}
}

// refuseTheRest answers unknown paths and methods in JSON, where the router would use plain text.
func refuseTheRest(mux *http.ServeMux, paths map[string]*huma.PathItem) {
	for path, item := range paths {
		var methods []string
		for _, operation := range []*huma.Operation{item.Get, item.Post, item.Delete} {
			if operation != nil {
				methods = append(methods, operation.Method)
			}
		}
		allowed := strings.Join(methods, ", ")
		mux.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Allow", allowed)
			writeProblem(w, refuse(http.StatusMethodNotAllowed, codeWrongMethod, path+" takes "+allowed))
		})
	}
	mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		writeProblem(w, refuse(http.StatusNotFound, codeNoSuchRoute, "there is no such route; /openapi.json lists them"))
	})
}
