// Package kmstest runs github.com/nsmithuk/local-kms for tests. That program's own server listens
// on every interface, so its handlers are mounted here on loopback instead.
package kmstest

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/service/kms"
	"github.com/aws/aws-sdk-go-v2/service/kms/types"
	"github.com/nsmithuk/local-kms/src/config"
	"github.com/nsmithuk/local-kms/src/data"
	"github.com/nsmithuk/local-kms/src/handler"
	"github.com/sirupsen/logrus"
)

const (
	region     = "eu-west-2"
	credential = "dummy"
)

func init() { config.AWSRegion, config.AWSAccountId = region, "111122223333" }

// Server is a running local-kms.
type Server struct {
	url string
}

// Start serves until the test ends. If onSign is not nil, it sees each Sign request first, and
// returns true if it has dealt with it.
func Start(t testing.TB, onSign func(http.ResponseWriter, *http.Request) bool) *Server {
	t.Helper()
	database := data.NewDatabase(t.TempDir())
	t.Cleanup(database.Close)
	quiet := logrus.New()
	quiet.SetOutput(io.Discard)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/x-amz-json-1.1")
		local, response := handler.NewRequestHandler(r, quiet, database), handler.Response{Code: http.StatusNotImplemented}
		switch strings.TrimPrefix(r.Header.Get("X-Amz-Target"), "TrentService.") {
		case "CreateKey":
			response = local.CreateKey()
		case "GetPublicKey":
			response = local.GetPublicKey()
		case "Sign":
			if onSign != nil && onSign(w, r) {
				return
			}
			response = local.Sign()
		}
		w.WriteHeader(response.Code)
		fmt.Fprint(w, response.Body)
	}))
	t.Cleanup(server.Close)
	return &Server{url: server.URL}
}

// Refuse answers a request with one of KMS's errors, such as ThrottlingException.
func Refuse(w http.ResponseWriter, status int, exception string) {
	w.WriteHeader(status)
	fmt.Fprintf(w, `{"__type":%q,"message":"injected"}`, exception)
}

// CreateKey makes a signing key and returns its id.
func (s *Server) CreateKey(t testing.TB, spec types.KeySpec) string {
	t.Helper()
	client := kms.New(kms.Options{
		Region:       region,
		BaseEndpoint: &s.url,
		Credentials:  credentials.NewStaticCredentialsProvider(credential, credential, ""),
	})
	created, err := client.CreateKey(t.Context(), &kms.CreateKeyInput{KeySpec: spec, KeyUsage: types.KeyUsageTypeSignVerify})
	if err != nil {
		t.Fatal(err)
	}
	return aws.ToString(created.KeyMetadata.KeyId)
}

// Environment points the SDK at this server, with dummy credentials, and away from the user's
// own configuration and the instance metadata service.
func (s *Server) Environment() map[string]string {
	return map[string]string{
		"AWS_ENDPOINT_URL_KMS":                s.url,
		"AWS_IGNORE_CONFIGURED_ENDPOINT_URLS": "false",
		"AWS_REGION":                          region,
		"AWS_ACCESS_KEY_ID":                   credential,
		"AWS_SECRET_ACCESS_KEY":               credential,
		"AWS_SESSION_TOKEN":                   "",
		"AWS_PROFILE":                         "",
		"AWS_CONFIG_FILE":                     os.DevNull,
		"AWS_SHARED_CREDENTIALS_FILE":         os.DevNull,
		"AWS_EC2_METADATA_DISABLED":           "true",
	}
}
