// This client pays once and prints the outcome. Usage: go run . ID RECIPIENT
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"time"
)

type call struct {
	ID    string `json:"id"`
	To    string `json:"to"`
	Value string `json:"value"`
}

type result struct{ ID, Status, Reason, Tx string }

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: ID RECIPIENT")
	}
	outcome, err := send(call{ID: os.Args[1], To: os.Args[2], Value: "0.01 ether"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(outcome.ID, outcome.Status, outcome.Tx, outcome.Reason)
}

// send repeats the request until the call has an outcome. The id makes that safe.
func send(c call) (outcome result, err error) {
	body, err := json.Marshal(c)
	if err != nil {
		return outcome, err
	}
	for ; ; time.Sleep(time.Second) {
		status, answer, err := post(body)
		switch {
		case err != nil:
			log.Print(err)
		case status == http.StatusOK:
			err = json.Unmarshal(answer, &outcome)
			return outcome, err
		case status != http.StatusAccepted && status != http.StatusTooManyRequests && status < 500:
			return outcome, fmt.Errorf("refused: %s", answer)
		}
	}
}

func post(body []byte) (status int, answer []byte, err error) {
	request, err := http.NewRequest(http.MethodPost, os.Getenv("LANES_URL")+"/v1/calls?wait=true&timeout=30", bytes.NewReader(body))
	if err != nil {
		return 0, nil, err
	}
	request.Header.Set("Authorization", "Bearer "+os.Getenv("LANES_API_TOKEN"))
	request.Header.Set("Content-Type", "application/json")
	response, err := (&http.Client{Timeout: time.Minute}).Do(request)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	answer, err = io.ReadAll(response.Body)
	return response.StatusCode, answer, err
}
